#include "core/tank/probes.h"

#include "core/error.h"
#include "core/tank/front.h"
#include "core/tank/shape_fields.h"
#include "core/text.h"

namespace meniscus::tank {
namespace {

using Needs = ProbeKind::Needs;

glm::dvec3 meanOf(const ProbeSample& sample)
{
    return sample.mean;
}

constexpr auto kProbeKinds = std::to_array<ProbeKind>({
    {"height", Needs::Place, "m", "m", 1, Sampler::Column,
     [](const ProbeSample& sample) { return sample.atEnd * sample.cellSize; }},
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
    {"force", Needs::Obstacle, "n", "N", 3, Sampler::Force, meanOf},
    {"moment", Needs::Obstacle, "n_m", "N·m", 3, Sampler::Moment, meanOf},
});

struct ProbeFields
{
    QString name;
    glm::dvec3 at;
    QString obstacle;
};

struct ProbeTables
{
    KnobTable<ProbeFields> name;
    KnobTable<ProbeFields> place;
    KnobTable<ProbeFields> target;

    ProbeTables()
    {
        name.add(&ProbeFields::name, "name", "Name", "").required().help("It names the probe's columns.");
        addPoint(place, &ProbeFields::at, "at", "Place");
        target.add(&ProbeFields::obstacle, "obstacle", "Obstacle", "")
            .help("The name of an obstacle or a body. Empty is the tank itself.");
    }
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

} // namespace

std::vector<Metric> Probe::columns() const
{
    const QString label = "Probe " + name;
    QString quantity = QString(kind->name).replace('_', ' ');
    quantity[0] = quantity[0].toUpper();
    if (kind->components == 1)
        return {{name + '_' + kind->ending, label, kind->unit, false, quantity}};
    std::vector<Metric> components;
    for (const QChar axis : QString("xyz"))
        components.push_back(
            {name + '_' + axis + '_' + kind->ending, label + ", " + axis, kind->unit, false, quantity});
    return components;
}

std::vector<ItemKind> probeItemKinds()
{
    const ProbeTables& t = probeTables();
    std::vector<ItemKind> kinds;
    kinds.reserve(kProbeKinds.size());
    for (const ProbeKind& kind : kProbeKinds)
        kinds.push_back(
            {kind.name, kind.needs == Needs::Nothing
                            ? t.name.knobs()
                            : joinKnobs(t.name, kind.needs == Needs::Place ? t.place : t.target)});
    return kinds;
}

Probe readProbe(const Values& item, const QStringList& obstacles)
{
    const ProbeTables& t = probeTables();
    const QString name = t.name.read(item).name;
    if (name.trimmed().isEmpty())
        throw badInput("the name is empty. Give one: it names the probe's column.");
    const auto isItsKind = [&](const ProbeKind& kind) { return toText(item["kind"]) == kind.name; };
    return {name, std::ranges::find_if(kProbeKinds, isItsKind), t.place.read(item).at,
            findObstacle(obstacles, t.target.read(item).obstacle)};
}

} // namespace meniscus::tank
