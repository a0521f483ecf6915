#include "core/tank/tank_scene.h"

#include "core/error.h"
#include "core/model/knob_table.h"

#include <glm/vector_relational.hpp>

namespace meniscus::tank {
namespace {

constexpr double kReach = 1e6; // m
constexpr qsizetype kMaxItems = 1000;

template <typename Item>
void addPoint(KnobTable<Item>& t, glm::dvec3 Item::* member, const char* key, const char* label)
{
    t.add(member, key, label, {0, 0, 0}).unit("m").limits(-kReach, kReach).required();
}

/// The fields that are not a shape's own.
struct Extras
{
    QString name;
    glm::dvec3 velocity;
    glm::dvec3 at;
};

struct Fields
{
    KnobTable<Box> box;
    KnobTable<Sphere> sphere;
    KnobTable<Extras> liquid;
    KnobTable<Extras> probeName;
    KnobTable<Extras> probePlace;

    Fields()
    {
        addPoint(box, &Box::min, "min", "From");
        addPoint(box, &Box::max, "max", "To");
        addPoint(sphere, &Sphere::center, "center", "Centre");
        sphere.add(&Sphere::radius, "radius", "Radius", 0.1).unit("m").limits(1e-9, kReach).required();
        liquid.add(&Extras::velocity, "velocity", "Velocity", {0, 0, 0}).unit("m/s").limits(-1e4, 1e4);
        liquid.add(&Extras::name, "name", "Name", "");
        probeName.add(&Extras::name, "name", "Name", "").required();
        addPoint(probePlace, &Extras::at, "at", "Place");
    }
};

const Fields& fields()
{
    static const Fields declared;
    return declared;
}

Shape readShape(const Values& item)
{
    if (toText(item["shape"]) == "sphere")
        return fields().sphere.read(item);
    const Box box = fields().box.read(item);
    if (glm::any(glm::greaterThanEqual(box.min, box.max)))
        throw badInput(
            QString("the box from %1 to %2 is empty. Make \"max\" greater than \"min\" along every axis.")
                .arg(toText(item["min"]), toText(item["max"])));
    return box;
}

Probe readProbe(const Values& item)
{
    static const QMap<QString, ProbeKind> kinds{
        {"height", ProbeKind::Height}, {"pressure", ProbeKind::Pressure}, {"front", ProbeKind::Front}};
    const QString name = fields().probeName.read(item).name;
    if (name.trimmed().isEmpty())
        throw badInput("the name is empty. Give one: it names the probe's column.");
    return {name, kinds[toText(item["kind"])], fields().probePlace.read(item).at};
}

} // namespace

std::vector<ItemList> sceneLists()
{
    const Fields& f = fields();
    const std::vector<Knob> placed = joinKnobs(f.probeName, f.probePlace);
    return {
        {"liquid",
         "shape",
         {{"box", joinKnobs(f.box, f.liquid)}, {"sphere", joinKnobs(f.sphere, f.liquid)}},
         kMaxItems},
        {"probes",
         "kind",
         {{"height", placed}, {"pressure", placed}, {"front", f.probeName.knobs()}},
         kMaxItems},
    };
}

TankScene readScene(const Scene& scene)
{
    TankScene result;
    for (const Values& item : scene.value("liquid"))
        result.liquid.push_back(within(QString("scene.liquid[%1]").arg(result.liquid.size()), [&] {
            return Liquid{readShape(item), fields().liquid.read(item).velocity};
        }));
    for (const Values& item : scene.value("probes"))
        result.probes.push_back(
            within(QString("scene.probes[%1]").arg(result.probes.size()), [&] { return readProbe(item); }));
    return result;
}

} // namespace meniscus::tank
