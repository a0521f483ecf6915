#include "gpu/tank/loads.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// The columns of a Reading.
constexpr int kClosing = 0;
constexpr int kOpening = 1;
constexpr int kCollisions = 2;

} // namespace

Loads::Loads(const Context& context, const Setup& setup, const MacGrid& grid, const CutCells& cells,
             const Reactions& reactions, const gpu::Bindings& probes, int solids)
    : m_context(context),
      m_setup(setup),
      m_bearers(kFirstSolid + solids),
      m_collisions(reactions.impulses),
      m_shears(reactions.shears)
{
    const std::vector<Probe>& all = setup.scene.probes;
    const gpu::Bindings fields =
        context.bind(grid.blocks, grid.flow, grid.water, grid.pressures, cells, reactions);
    if (samples(all, Sampler::Pressure) || samples(all, Sampler::Section))
        m_readings = context.device.storage(std::ssize(all) * qint64(sizeof(vec4)));
    if (samples(all, Sampler::Pressure))
        m_pressures =
            context.kernel("measure/pressure_probes", fields, probes, named("readings", m_readings));
    if (samples(all, Sampler::Section))
        m_discharges =
            context.kernel("measure/discharge_probes", fields, probes, named("readings", m_readings));
    if (std::ranges::any_of(all, &Probe::isLoad)) {
        m_loads = context.device.storage(m_bearers * m_groups * qint64(sizeof(Load)));
        m_forces = context.kernel("measure/load_probes", fields, named("loads", m_loads));
    }
}

float Loads::impulseUnit(double topSpeed, double dt) const
{
    // That leaves room for a particle that a kick has made a thousand times as fast.
    constexpr double kSteps = kSumUnit / 1024;
    return m_setup.bearsLoads() ? float((topSpeed + m_setup.settings.cellSize / dt) / kSteps) : 0;
}

void Loads::clearImpulses(gpu::Frame& frame) const
{
    if (m_setup.bearsLoads())
        frame.fill(m_collisions);
}

void Loads::measure(gpu::Frame& frame)
{
    const qint64 probes = std::ssize(m_setup.scene.probes);
    if (m_readings || m_forces)
        frame.pass("metrics");
    if (m_pressures)
        frame.dispatch(*m_pressures, gpu::groupsFor(probes, kGroupSize));
    if (m_discharges)
        frame.dispatch(*m_discharges, probes);
    if (m_readings)
        m_readingBytes = &frame.read(m_readings);
    if (m_forces) {
        frame.dispatch(*m_forces, m_bearers * m_groups);
        m_forceBytes = &frame.read(m_loads);
        m_impulseBytes = &frame.read(m_collisions);
        m_shearBytes = m_context.params().hasStress ? &frame.read(m_shears) : nullptr;
    }
}

void Loads::take(int solveKind, const std::vector<FromWater>& onBodies, const std::vector<Body>& solids)
{
    const double dt = m_context.params().dt;
    const bool isSubstep = solveKind == kClosingSolve;
    m_seconds = isSubstep ? m_seconds + dt : 0;
    const std::vector<Borne> borne = m_forces ? readBearers(onBodies) : std::vector<Borne>();
    for (size_t probe = 0; probe < m_openings.size(); ++probe) {
        const Probe& asked = m_setup.scene.probes[probe];
        const Reading reading =
            asked.isLoad() ? loadOf(asked, borneFor(asked, borne), solids) : readSampled(probe);
        glm::dvec3& impulse = m_impulses[probe];
        if (isSubstep)
            impulse += (m_openings[probe] + reading[kClosing]) * dt / 2.0 + reading[kCollisions];
        else // the first step bears the jolt of the start
            impulse = solveKind == kJoltSolve && asked.sampler() != Sampler::Section
                          ? reading[kClosing] * dt / 2.0
                          : glm::dvec3(0);
        m_openings[probe] = reading[kOpening];
    }
}

std::vector<glm::dvec3> Loads::finishStep()
{
    if (m_seconds == 0)
        return m_openings;
    std::vector<glm::dvec3> means;
    means.reserve(m_impulses.size());
    for (glm::dvec3& impulse : m_impulses)
        means.push_back(std::exchange(impulse, glm::dvec3(0)) / m_seconds);
    m_seconds = 0;
    return means;
}

Loads::Reading Loads::readSampled(size_t probe) const
{
    const Settings& settings = m_setup.settings;
    const Sampler sampler = m_setup.scene.probes[probe].sampler();
    if (sampler != Sampler::Pressure && sampler != Sampler::Section)
        return {0};
    const glm::dvec4 both = gpu::viewAs<vec4>(*m_readingBytes)[probe];
    return Reading(both.x, 0, 0, both.y, 0, 0, 0, 0, 0) *
           (sampler == Sampler::Pressure ? settings.density : settings.cellSize) * settings.cellSize;
}

Loads::Borne Loads::borneFor(const Probe& probe, const std::vector<Borne>& borne) const
{
    Borne sum = probe.obstacle >= 0 ? borne[kFirstSolid + probe.obstacle] : Borne();
    for (int side = 0; side < 6 && probe.obstacle < 0; ++side) {
        if ((probe.side < 0 || probe.side == side) && m_setup.kindOfSide(side / 2, side % 2) < kInletSide) {
            sum.force += borne[kFirstSide + side].force;
            sum.moment += borne[kFirstSide + side].moment;
        }
    }
    return sum;
}

Loads::Reading Loads::loadOf(const Probe& probe, const Borne& borne, const std::vector<Body>& solids) const
{
    if (probe.sampler() == Sampler::Force || !probe.about)
        return probe.sampler() == Sampler::Force ? borne.force : borne.moment;
    const glm::dvec3 pivot = probe.obstacle < 0
                                 ? m_setup.extent() * glm::dvec3(0.5, 0, 0.5)
                                 : glm::dvec3(solids[probe.obstacle].pivot) * m_setup.settings.cellSize;
    Reading moment = borne.moment;
    for (const int part : {kClosing, kOpening, kCollisions})
        moment[part] += glm::cross(pivot - *probe.about, borne.force[part]);
    return moment;
}

bool Loads::isFreeBody(qint64 bearer) const
{
    const qint64 body = bearer - kFirstSolid - std::ssize(m_setup.scene.obstacles);
    return body >= 0 && body < std::ssize(m_setup.scene.bodies);
}

std::vector<Loads::Borne> Loads::readBearers(const std::vector<FromWater>& onBodies) const
{
    std::vector<Borne> borne;
    borne.reserve(m_bearers);
    auto water = onBodies.begin();
    for (qint64 bearer = 0; bearer < m_bearers; ++bearer) {
        if (isFreeBody(bearer)) {
            borne.push_back({{water->closing.linear, water->opening.linear, water->collisions.linear},
                             {water->closing.angular, water->opening.angular, water->collisions.angular}});
            ++water;
        } else {
            borne.push_back(readBearer(bearer));
        }
    }
    for (const int kick : {kClosing, kOpening})
        balance(borne, kick);
    return borne;
}

Loads::Borne Loads::readBearer(qint64 bearer) const
{
    const Settings& settings = m_setup.settings;
    const double longestArm = glm::length(glm::dvec3(m_setup.cells));
    Borne borne;
    const auto addSums = [&](int column, std::span<const qint64> sums, double unit) {
        borne.force[column] += glm::dvec3(sums[0], sums[1], sums[2]) * unit;
        borne.moment[column] += glm::dvec3(sums[3], sums[4], sums[5]) * unit * longestArm;
    };
    for (const int kick : {kClosing, kOpening}) {
        for (const Load& part : gpu::viewAs<Load>(*m_forceBytes).subspan(bearer * m_groups, m_groups)) {
            borne.force[kick] += glm::dvec3(part.forces[kick]);
            borne.moment[kick] += glm::dvec3(part.moments[kick]);
        }
        if (m_shearBytes)
            addSums(kick, gpu::viewAs<qint64>(*m_shearBytes).subspan(bearer * 6),
                    settings.cellSize / std::pow(m_context.params().dt, 2) / kShearUnit);
    }
    addSums(kCollisions, gpu::viewAs<qint64>(*m_impulseBytes).subspan(bearer * kImpulseSums),
            m_context.params().impulseUnit / double(settings.particlesPerCell));
    return {borne.force * settings.density * std::pow(settings.cellSize, 3),
            borne.moment * settings.density * std::pow(settings.cellSize, 4)};
}

/// The pressure takes each cell for exactly full, while the particles feel it by their own number. So the
/// walls have given the water a little more or less than they bear. All loads along an axis are scaled alike
/// to make that up, each on its own line of action. A free body keeps the one that has moved it.
void Loads::balance(std::vector<Borne>& borne, int kick) const
{
    glm::dvec3 missing = -borne[kWaterItself].force[kick];
    glm::dvec3 total(0);
    for (qint64 bearer = kFirstSide; bearer < m_bearers; ++bearer) {
        missing -= borne[bearer].force[kick];
        total += isFreeBody(bearer) ? glm::dvec3(0) : glm::abs(borne[bearer].force[kick]);
    }
    const glm::dvec3 share = glm::clamp(missing / glm::max(total, 1e-300), -1.0, 1.0);
    for (qint64 bearer = kFirstSide; bearer < m_bearers; ++bearer) {
        if (isFreeBody(bearer))
            continue;
        Borne& wall = borne[bearer];
        const glm::dvec3 force = wall.force[kick], added = share * glm::abs(force);
        const glm::dvec3 arm =
            glm::cross(force, wall.moment[kick]) / std::max(glm::dot(force, force), 1e-300);
        wall.force[kick] += added;
        wall.moment[kick] += glm::cross(arm, added);
    }
}

} // namespace meniscus::tank
