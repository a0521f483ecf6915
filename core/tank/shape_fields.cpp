#include "core/tank/shape_fields.h"

#include "core/error.h"
#include "core/tank/mesh_shape.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vector_relational.hpp>

namespace meniscus::tank {
namespace {

struct Form
{
    glm::dvec3 first;
    glm::dvec3 second;
    double radius;
    glm::dvec3 rotation;
    QString file;
    double scale;
    UpAxis up;
    TreatAs treatAs;
    PointList profile;
    std::optional<glm::dvec2> span;
};

struct FormTables
{
    KnobTable<Form> box;
    KnobTable<Form> sphere;
    KnobTable<Form> cylinder;
    KnobTable<Form> prism;
    KnobTable<Form> mesh;
    KnobTable<Form> obstacleMesh;

    FormTables()
    {
        addPoint(box, &Form::first, "min", "From").help("The lowest corner.");
        addPoint(box, &Form::second, "max", "To").help("The highest corner.");
        addPoint(sphere, &Form::first, "center", "Centre");
        addPoint(cylinder, &Form::first, "from", "From").help("The middle of one end.");
        addPoint(cylinder, &Form::second, "to", "To").help("The middle of the other end.");
        for (KnobTable<Form>* round : {&sphere, &cylinder})
            round->add(&Form::radius, "radius", "Radius", 0.1)
                .unit("m")
                .limits(1e-9, kMaxCoordinate)
                .logSlider(0.005, 1)
                .required();
        prism.add(&Form::profile, "profile", "Corners", {})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .required()
            .help("The x and y of each corner of its cross-section, in their order round the outline.");
        prism.add(&Form::span, "z", "Span in z", {})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .whenLeftOut("across the tank")
            .help("Where it starts and ends along z.");
        mesh.add(&Form::file, "file", "File", "").file().required().help("An OBJ or STL file.");
        mesh.add(&Form::scale, "scale", "Scale", 1)
            .limits(1e-12, 1e9)
            .logSlider(1e-4, 10)
            .help("Metres in one of the file's units: 0.001 for millimetres.");
        mesh.add(&Form::first, "offset", "Offset", {0, 0, 0})
            .unit("m")
            .limits(-1e8, 1e8) // surveyed terrain lies far from its origin
            .help("A vertex lands at scale × vertex + offset.");
        mesh.add(&Form::up, "up", "Up axis", UpAxis::Y)
            .choices({"y", "z"})
            .help("The axis that points up in the file.");
        obstacleMesh.add(&Form::treatAs, "treat_as", "Treat as", TreatAs::Auto)
            .choices({"auto", "solid", "sheet"})
            .help("A solid is filled. A sheet has no thickness, and holds water on either side. "
                  "With auto, a mesh is a sheet where it is open by design.");
        for (KnobTable<Form>* turned : {&box, &cylinder, &prism, &mesh})
            turned->add(&Form::rotation, "rotation", "Rotation", {0, 0, 0})
                .unit("°")
                .limits(-360, 360)
                .help("Turns it about its middle: about x, then y, then z.");
    }
};

const FormTables& formTables()
{
    static const FormTables tables;
    return tables;
}

Shape rotated(Shape shape, const glm::dvec3& degrees)
{
    for (int axis = 0; axis < 3; ++axis)
        shape.turn = turnAbout(glm::dmat3(1)[axis] * glm::radians(degrees[axis])) * shape.turn;
    return shape;
}

Shape readPrism(const Values& item, double tankWidth)
{
    const Form form = formTables().prism.read(item);
    const glm::dvec2 span = form.span.value_or(glm::dvec2(0, tankWidth));
    if (span.x >= span.y)
        throw badInput(
            QString(R"("z" is %1, which leaves the prism no width. Give [from, to] with the smaller )"
                    "first, or leave it out to span the tank.")
                .arg(toReadableText(item["z"])));
    std::vector<glm::dvec2> corners;
    for (const QList<double>& corner : form.profile)
        corners.emplace_back(corner[0], corner[1]);
    return rotated(prismShape(std::move(corners), span.x, span.y), form.rotation);
}

} // namespace

std::vector<ItemKind> shapeKinds(const std::vector<Knob>& before, const std::vector<Knob>& after)
{
    const FormTables& t = formTables();
    std::vector<ItemKind> kinds{{"box", t.box.knobs()},
                                {"sphere", t.sphere.knobs()},
                                {"cylinder", t.cylinder.knobs()},
                                {"prism", t.prism.knobs()},
                                {"mesh", t.mesh.knobs()}};
    for (ItemKind& kind : kinds) {
        kind.fields.insert(kind.fields.begin(), before.begin(), before.end());
        kind.fields.insert(kind.fields.end(), after.begin(), after.end());
    }
    return kinds;
}

std::vector<ItemKind> obstacleKinds(const std::vector<Knob>& before, const std::vector<Knob>& after)
{
    std::vector<ItemKind> kinds = shapeKinds(before, after);
    std::vector<Knob>& ofMesh = kinds.back().fields;
    ofMesh.insert(ofMesh.end() - std::ssize(after), formTables().obstacleMesh.knobs().front());
    return kinds;
}

Shape readShape(const Values& item, double tankWidth)
{
    const QString kind = toText(item["shape"]);
    if (kind == "prism")
        return readPrism(item, tankWidth);
    if (kind == "sphere") {
        const Form form = formTables().sphere.read(item);
        return sphereShape(form.first, form.radius);
    }
    if (kind == "cylinder") {
        const Form form = formTables().cylinder.read(item);
        // Ends that differ may still be too close to give a direction.
        if (const glm::dvec3 axis = form.second - form.first; !std::isnormal(glm::dot(axis, axis)))
            throw badInput(R"(the cylinder has no length. Put "from" and "to" apart.)");
        return rotated(cylinderShape(form.first, form.second, form.radius), form.rotation);
    }
    if (kind == "mesh") {
        const Form form = formTables().mesh.read(item);
        if (form.file.isEmpty())
            throw badInput(R"("file" is empty. Name an OBJ or STL file.)");
        const TreatAs treatAs =
            item.contains("treat_as") ? formTables().obstacleMesh.read(item).treatAs : TreatAs::Solid;
        return rotated(meshShape(loadMesh(form.file, form.up, treatAs), form.scale, form.first),
                       form.rotation);
    }
    const Form form = formTables().box.read(item);
    if (glm::any(glm::greaterThanEqual(form.first, form.second)))
        throw badInput(
            QString("the box from %1 to %2 is empty. Make \"max\" greater than \"min\" along every axis.")
                .arg(toReadableText(item["min"]), toReadableText(item["max"])));
    return rotated(boxShape({form.first, form.second}), form.rotation);
}

} // namespace meniscus::tank
