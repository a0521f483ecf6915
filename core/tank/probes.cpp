#include "core/tank/probes.h"

#include "core/error.h"
#include "core/tank/front.h"
#include "core/tank/shape_fields.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

using Needs = ProbeKind::Needs;

glm::dvec3 meanOf(const ProbeSample& sample)
{
    return sample.mean;
}

glm::dvec3 lengthOf(const ProbeSample& sample)
{
    return sample.atEnd * sample.cellSize - sample.datum;
}

constexpr auto kProbeKinds = std::to_array<ProbeKind>({
    {"height", Needs::Place, "m", "m", 1, Sampler::Column, lengthOf},
    {"pressure", Needs::Place, "pa", "Pa", 1, Sampler::Pressure, meanOf},
    {"front", Needs::Nothing, "m", "m", 1, Sampler::Floor,
     [](const ProbeSample& sample) {
         const double front = frontOfWater(sample.alongFloor);
         return glm::dvec3(front == double(sample.alongFloor.size())
                               ? sample.tankLength
                               : std::min(front * sample.cellSize, sample.tankLength));
     }},
    {"velocity", Needs::Place, "m_s", "m/s", 3, Sampler::Velocity,
     [](const ProbeSample& sample) { return sample.atEnd; }},
    {"force", Needs::Bearer, "n", "N", 3, Sampler::Force, meanOf},
    {"moment", Needs::BearerAndPoint, "n_m", "N·m", 3, Sampler::Moment, meanOf},
    {"elevation", Needs::Place, "m", "m", 1, Sampler::Surface, lengthOf},
    {"discharge", Needs::Box, "m3_s", "m³/s", 1, Sampler::Section, meanOf},
    {"volume", Needs::Box, "m3", "m³", 1, Sampler::Region,
     [](const ProbeSample& sample) { return sample.atEnd * std::pow(sample.cellSize, 3); }},
    {"runup", Needs::Obstacle, "m", "m", 1, Sampler::Shore, lengthOf},
});

enum class Side { All, XMin, XMax, Floor, Lid, ZMin, ZMax };

struct ProbeFields
{
    QString name;
    glm::dvec3 at;
    glm::dvec3 end;
    QString obstacle;
    Side side;
    std::optional<glm::dvec3> about;
};

struct ProbeTables
{
    /// By Needs.
    std::array<KnobTable<ProbeFields>, 6> tables;

    ProbeTables()
    {
        for (KnobTable<ProbeFields>& table : tables)
            table.add(&ProbeFields::name, "name", "Name", "")
                .required()
                .help("It names the probe's columns.");
        const auto with = [&](Needs needs) -> auto& { return tables.at(size_t(needs)); };
        addPoint(with(Needs::Place), &ProbeFields::at, "at", "Place");
        addPoint(with(Needs::Box), &ProbeFields::at, "min", "From").help("The lowest corner.");
        addPoint(with(Needs::Box), &ProbeFields::end, "max", "To").help("The highest corner.");
        with(Needs::Obstacle)
            .add(&ProbeFields::obstacle, "obstacle", "Obstacle", "")
            .required()
            .help("The name of an obstacle or a body.");
        for (const Needs needs : {Needs::Bearer, Needs::BearerAndPoint}) {
            with(needs)
                .add(&ProbeFields::obstacle, "obstacle", "Obstacle", "")
                .help("The name of an obstacle or a body. Empty is the tank itself.");
            with(needs)
                .add(&ProbeFields::side, "side", "Side", Side::All)
                .choices({"all", "x_min", "x_max", "floor", "lid", "z_min", "z_max"})
                .help("Of the tank itself.");
        }
        with(Needs::BearerAndPoint)
            .add(&ProbeFields::about, "about", "About", {})
            .unit("m")
            .limits(-kMaxCoordinate, kMaxCoordinate)
            .whenLeftOut("the middle of the obstacle or of the floor, or a body's centre of mass")
            .help("A point that is fixed in the tank.");
    }

    const KnobTable<ProbeFields>& of(const ProbeKind& kind) const { return tables.at(size_t(kind.needs)); }
};

const ProbeTables& probeTables()
{
    static const ProbeTables tables;
    return tables;
}

int findObstacle(QStringList names, const QString& name)
{
    if (name.isEmpty() || (name == "tank" && !names.contains(name)))
        return -1;
    if (names.count(name) > 1)
        throw badInput(
            QString("several obstacles or bodies are called \"%1\". Rename all but one.").arg(name));
    if (const qsizetype found = names.indexOf(name); found >= 0)
        return int(found);
    names.removeAll(QString());
    throw badInput(QString("no obstacle or body is called \"%1\". %2")
                       .arg(name.left(100), suggestion(name, names << "tank")));
}

void requireFittingBox(const Probe& probe)
{
    const glm::dvec3 sides = probe.end - probe.at;
    const auto count = [&](const glm::bvec3& which) { return int(which.x) + int(which.y) + int(which.z); };
    const int flat = count(glm::equal(sides, glm::dvec3(0))),
              wide = count(glm::greaterThan(sides, glm::dvec3(0)));
    if (probe.sampler() == Sampler::Region && wide < 3)
        throw badInput(R"(the box is empty. Make "max" greater than "min" along every axis.)");
    if (probe.sampler() == Sampler::Section && (flat != 1 || wide != 2))
        throw badInput(
            R"(a discharge needs a rectangle. Make "max" equal to "min" along the flow, and greater )"
            "along the other two axes.");
}

} // namespace

int Probe::flatAxis() const
{
    int axis = 0;
    while (axis < 3 && at[axis] != end[axis])
        ++axis;
    return axis;
}

bool samples(const std::vector<Probe>& probes, Sampler sampler)
{
    return std::ranges::count(probes, sampler, &Probe::sampler) > 0;
}

std::vector<Metric> Probe::columns() const
{
    const QString label = "Probe " + name;
    QString quantity = QString(kind->name).replace('_', ' ');
    quantity[0] = quantity[0].toUpper();
    if (kind->components == 1)
        return {{name + '_' + kind->ending, label, kind->unit, false, quantity, gauge}};
    std::vector<Metric> components;
    for (const QChar axis : QString("xyz"))
        components.push_back(
            {name + '_' + axis + '_' + kind->ending, label + ", " + axis, kind->unit, false, quantity});
    return components;
}

bool isVerticalProbe(const QString& kind)
{
    return std::ranges::any_of(kProbeKinds,
                               [&](const ProbeKind& each) { return kind == each.name && each.isVertical(); });
}

std::vector<ItemKind> probeItemKinds()
{
    const ProbeTables& t = probeTables();
    std::vector<ItemKind> kinds;
    kinds.reserve(kProbeKinds.size());
    for (const ProbeKind& kind : kProbeKinds)
        kinds.push_back({kind.name, t.of(kind).knobs()});
    return kinds;
}

Probe readProbe(const Values& item, const QStringList& obstacles)
{
    const auto isItsKind = [&](const ProbeKind& kind) { return toText(item["kind"]) == kind.name; };
    const ProbeKind* kind = std::ranges::find_if(kProbeKinds, isItsKind);
    const ProbeFields fields = probeTables().of(*kind).read(item);
    if (fields.name.trimmed().isEmpty())
        throw badInput("the name is empty. Give one: it names the probe's column.");
    Probe probe{
        fields.name,          kind,        fields.at, fields.end, findObstacle(obstacles, fields.obstacle),
        int(fields.side) - 1, fields.about};
    if (probe.obstacle >= 0 && probe.side >= 0)
        throw badInput(R"("side" is one of the tank's. Leave out either it or "obstacle".)");
    if (probe.obstacle < 0 && kind->needs == Needs::Obstacle)
        throw badInput(R"("obstacle" must name the obstacle or the body that the water runs up.)");
    requireFittingBox(probe);
    return probe;
}

} // namespace meniscus::tank
