#include "core/tank/bodies/free_body.h"

#include "core/error.h"
#include "core/tank/bodies/hull.h"
#include "core/tank/shape_fields.h"
#include "core/text.h"

namespace meniscus::tank {
namespace {

/// The grid keeps a byte for the nearest solid, which obstacles and inflows share.
constexpr qsizetype kMaxBodies = 250;
constexpr qsizetype kMaxLines = 1000;

QStringList freedomNames()
{
    return {"x", "y", "z", "rx", "ry", "rz"};
}

struct BodyFields
{
    QString name;
    glm::dvec3 velocity;
    glm::dvec3 spin;
    QStringList free;
    double start;
    double friction;
    double restitution;
};

struct LineFields : Line
{
    QString bodyName;
    std::optional<double> givenLength;
};

struct BodyTables
{
    KnobTable<BodyFields> name;
    KnobTable<FreeBody::Given> mass;
    KnobTable<BodyFields> motion;

    BodyTables()
    {
        using Given = FreeBody::Given;
        name.add(&BodyFields::name, "name", "Name", "")
            .required()
            .help("It names the body's columns. Lines and probes refer to it by this.");
        mass.group("Mass");
        mass.add(&Given::density, "density", "Density", {})
            .unit("kg/m³")
            .limits(1e-3, 1e6)
            .logSlider(10, 20000)
            .whenLeftOut("from the mass")
            .help("Give this or the mass.");
        mass.add(&Given::mass, "mass", "Mass", {})
            .unit("kg")
            .limits(1e-18, 1e15)
            .logSlider(1e-3, 1e3)
            .whenLeftOut("from the density")
            .help("In a slice, that of the part between the broad sides.");
        mass.add(&Given::center, "center_of_mass", "Centre of mass", {})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .whenLeftOut("the shape's centroid")
            .help("Where it is at the start.");
        mass.add(&Given::inertia, "inertia", "Inertia", {})
            .unit("kg·m²")
            .limits(0, 1e24)
            .whenLeftOut("a uniform body's")
            .help("About the centre of mass, along the tank's axes at the start.");
        motion.group("Motion");
        motion.add(&BodyFields::free, "free", "Free", freedomNames())
            .choices(freedomNames())
            .help("The tank's axes that it may move along and turn about.");
        motion.add(&BodyFields::start, "start", "Release", 0)
            .unit("s")
            .limits(0, 1e7)
            .slider(0, 20)
            .help("It is held until then.");
        motion.add(&BodyFields::velocity, "velocity", "Velocity", {0, 0, 0})
            .unit("m/s")
            .limits(-1e4, 1e4)
            .help("At its release.");
        motion.add(&BodyFields::spin, "spin", "Spin", {0, 0, 0})
            .unit("°/s")
            .limits(-1e6, 1e6)
            .help("At its release, with this vector as its axis and its rate.");
        motion.group("Contact");
        motion.add(&BodyFields::friction, "friction", "Friction", 0.5)
            .limits(0, 100)
            .slider(0, 1.5)
            .help("Coulomb's coefficient. Two bodies take the mean of theirs.");
        motion.add(&BodyFields::restitution, "restitution", "Restitution", 0.2)
            .limits(0, 1)
            .help("The share of its speed that it bounces back with. Two bodies take the mean of theirs.");
    }
};

const BodyTables& bodyTables()
{
    static const BodyTables tables;
    return tables;
}

const KnobTable<LineFields>& lineTable()
{
    static const KnobTable<LineFields> table = [] {
        using Text = QString LineFields::*;
        using Point = glm::dvec3 LineFields::*;
        using Number = double LineFields::*;
        using Flag = bool LineFields::*;
        KnobTable<LineFields> t;
        t.add(Text{&Line::name}, "name", "Name", "").required().help("It names the line's column.");
        t.add(&LineFields::bodyName, "body", "Body", "")
            .required()
            .help("The name of the body that it holds.");
        addPoint(t, Point{&Line::at}, "at", "Tied at")
            .help("The point of the body, as that lies at the start.");
        addPoint(t, Point{&Line::anchor}, "anchor", "Anchor")
            .help("Its other end, which is fixed in the tank.");
        t.add(Number{&Line::stiffness}, "stiffness", "Stiffness", 100)
            .unit("N/m")
            .limits(0, 1e15)
            .logSlider(0.1, 1e5)
            .required()
            .help("The tension for each metre that the whole line is stretched by.");
        t.add(&LineFields::givenLength, "length", "Length", {})
            .unit("m")
            .limits(0, kMaxCoordinate)
            .slider(0, 3)
            .whenLeftOut("the distance at the start")
            .help("Unstretched.");
        t.add(Number{&Line::damping}, "damping", "Damping", 0)
            .unit("N·s/m")
            .limits(0, 1e15)
            .slider(0, 100)
            .help("The tension for each m/s that it is stretched at, unless it is slack.");
        t.add(Number{&Line::weight}, "weight", "Weight", 0)
            .unit("N/m")
            .limits(0, 1e9)
            .slider(0, 20)
            .help("In water. A line with weight hangs as a catenary, and lies on the tank's floor.");
        t.add(Flag{&Line::pushes}, "pushes", "Pushes", false)
            .help(
                "It is a spring, which pushes when it is shorter than its length. Otherwise it goes slack.");
        return t;
    }();
    return table;
}

void requireName(const QString& name, const char* what)
{
    if (name.trimmed().isEmpty())
        throw badInput(QString("the name is empty. Give one: it names the %1.").arg(what));
}

void requirePossible(const glm::dvec3& inertia)
{
    constexpr double kRounding = 1.01; // a flat plate is at the limit
    const double most = std::max({inertia.x, inertia.y, inertia.z});
    if (std::min({inertia.x, inertia.y, inertia.z}) <= 0 ||
        most > kRounding * (inertia.x + inertia.y + inertia.z - most))
        throw badInput(R"(no body can have this "inertia". Make each moment greater than 0 and at most the )"
                       "sum of the other two, or leave it out for a uniform body's.");
}

} // namespace

ItemList bodyList()
{
    const BodyTables& t = bodyTables();
    return {"bodies", "shape", obstacleKinds(t.name.knobs(), joinKnobs(t.mass, t.motion)), kMaxBodies};
}

ItemList lineList()
{
    return {"lines", "", {{"line", lineTable().knobs()}}, kMaxLines};
}

FreeBody readBody(const Values& item, double tankWidth)
{
    const BodyTables& t = bodyTables();
    const BodyFields fields = t.motion.read(item);
    FreeBody body{.name = t.name.read(item).name,
                  .shape = readShape(item, tankWidth),
                  .given = t.mass.read(item),
                  .motion = {fields.velocity, glm::radians(fields.spin)},
                  .freedoms = {},
                  .start = fields.start,
                  .friction = fields.friction,
                  .restitution = fields.restitution};
    for (const QString& freedom : fields.free)
        body.freedoms.set(freedomNames().indexOf(freedom));
    requireName(body.name, "body's columns");
    if (body.given.density && body.given.mass)
        throw badInput(R"(it has both a "density" and a "mass". Leave one out, or set it to auto.)");
    if (!body.given.density && !body.given.mass)
        throw badInput(R"(it has no mass. Give it a "density" or a "mass".)");
    if (body.given.inertia)
        requirePossible(*body.given.inertia);
    return body;
}

Line readLine(const Values& item, const std::vector<FreeBody>& bodies)
{
    LineFields line = lineTable().read(item);
    requireName(line.name, "line's column");
    line.body = int(std::ranges::find(bodies, line.bodyName, &FreeBody::name) - bodies.begin());
    if (line.body == std::ssize(bodies)) {
        QStringList names;
        std::ranges::transform(bodies, std::back_inserter(names), &FreeBody::name);
        throw badInput(QString(R"("body": no body is called "%1". %2)")
                           .arg(line.bodyName.left(100), names.isEmpty() ? "Add one to scene.bodies."
                                                                         : suggestion(line.bodyName, names)));
    }
    line.length = line.givenLength.value_or(glm::distance(line.at, line.anchor));
    if (line.weight > 0 && line.pushes)
        throw badInput(R"(a line with "weight" hangs, and can't push. Leave out "weight" or "pushes".)");
    if (line.weight > 0 && (line.stiffness == 0 || line.length == 0))
        throw badInput(R"(a line with "weight" needs a "stiffness" and a "length" that are greater than 0.)");
    return static_cast<const Line&>(line);
}

void weigh(FreeBody& body, const glm::dvec3& tankSize, bool isSlice)
{
    const Freedoms inPlane("100011");
    const Box box = bounds(body.shape);
    const double touch = 1e-4 * tankSize.z;
    if (box.min.z < touch && box.max.z > tankSize.z - touch &&
        (isSlice || (body.freedoms & ~inPlane).none())) {
        body.throughWidth = tankSize.z;
        body.freedoms &= inPlane;
    }
    body.motion = freePartOf(body.freedoms, body.motion);

    const Bulk bulk = bulkOf(body);
    if (bulk.isShell && body.given.density)
        throw badInput(
            R"(its mesh is a sheet, which has no volume for a "density". Give it a "mass", or set )"
            R"("treat_as" to "solid".)");
    body.mass = body.given.mass.value_or(body.given.density.value_or(0) * bulk.volume);
    body.center = body.given.center.value_or(body.shape.center + bulk.centroid);
    body.inertia = body.mass * bulk.inertia;
    if (const std::optional<glm::dvec3>& moments = body.given.inertia)
        body.inertia = {moments->x, 0, 0, 0, moments->y, 0, 0, 0, moments->z};
    if (const bool hasBulk = body.mass > 0 && glm::determinant(body.inertia / body.mass) > 0; !hasBulk)
        throw badInput("its shape has no volume in the tank. Check its size and its place.");
}

void resolve(FreeBody& body, double cellSize, double waterDensity)
{
    // A plate is as well resolved as it is wide. What reaches through the tank is endless along z.
    glm::dvec3 sides = 2.0 * body.shape.halfSize;
    double length = std::max({sides.x, sides.y, sides.z});
    for (int own = 0; own < 3 && body.throughWidth > 0; ++own) {
        if (std::abs(body.shape.turn[own].z) > 0.7 && body.shape.kind != Shape::Kind::Sphere) {
            sides[own] = HUGE_VAL;
            length = body.throughWidth;
        }
    }
    const double width = std::max(std::min(sides.x, sides.y), std::min(std::max(sides.x, sides.y), sides.z));
    body.resolved = glm::smoothstep(1.0, 4.0, width / cellSize);
    // About a sphere's added mass. No less than half a cell's layer keeps its bobbing slower than a substep.
    body.unresolvedMass =
        (1 - body.resolved) * waterDensity * width * length * std::max(0.25 * width, 0.5 * cellSize);
}

} // namespace meniscus::tank
