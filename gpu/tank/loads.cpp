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
    const std::vector<Borne> borne = m_forces ? readBearers() : std::vector<Borne>();
    for (size_t probe = 0; probe < m_openings.size(); ++probe) {
        const Probe& asked = m_setup.scene.probes[probe];
        const Reading reading =
            asked.isLoad() ? loadOf(asked, borneFor(asked, borne, onBodies), solids) : readSampled(probe);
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

Loads::Borne Loads::borneFor(const Probe& probe, const std::vector<Borne>& borne,
                             const std::vector<FromWater>& onBodies) const
{
    if (const qint64 body = probe.obstacle - std::ssize(m_setup.scene.obstacles); body >= 0) {
        const FromWater& water = onBodies[body];
        return {{water.closing.linear, water.opening.linear, water.collisions.linear},
                {water.closing.angular, water.opening.angular, water.collisions.angular}};
    }
    Borne sum = probe.obstacle >= 0 ? borne[kFirstSolid + probe.obstacle] : Borne();
    for (int side = 0; side < 6 && probe.obstacle < 0; ++side) {
        if ((probe.side < 0 || probe.side == side) && m_setup.kindOfSide(side / 2, side % 2) < kInletSide) {
            sum.force += borne[kFirstSide + side].force;
            sum.moment += borne[kFirstSide + side].moment;
        }
    }
    const Settings& settings = m_setup.settings;
    return {sum.force * settings.density * std::pow(settings.cellSize, 3),
            sum.moment * settings.density * std::pow(settings.cellSize, 4)};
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

std::vector<Loads::Borne> Loads::readBearers() const
{
    const double perParticle = m_context.params().impulseUnit / double(m_setup.settings.particlesPerCell);
    std::vector<Borne> borne(m_bearers);
    for (qint64 i = 0; i < m_bearers; ++i) {
        for (const Load& part : gpu::viewAs<Load>(*m_forceBytes).subspan(i * m_groups, m_groups)) {
            for (const int kick : {kClosing, kOpening}) {
                borne[i].force[kick] += glm::dvec3(part.forces[kick]);
                borne[i].moment[kick] += glm::dvec3(part.moments[kick]);
            }
        }
        if (m_shearBytes) {
            const auto shear = gpu::viewAs<qint64>(*m_shearBytes).subspan(i * 6);
            const double unit = m_setup.settings.cellSize / std::pow(m_context.params().dt, 2) / kShearUnit;
            for (const int kick : {kClosing, kOpening}) {
                borne[i].force[kick] += glm::dvec3(shear[0], shear[1], shear[2]) * unit;
                borne[i].moment[kick] +=
                    glm::dvec3(shear[3], shear[4], shear[5]) * unit * glm::length(glm::dvec3(m_setup.cells));
            }
        }
        const auto sums = gpu::viewAs<qint64>(*m_impulseBytes).subspan(i * kImpulseSums);
        borne[i].force[kCollisions] = glm::dvec3(sums[0], sums[1], sums[2]) * perParticle;
        borne[i].moment[kCollisions] =
            glm::dvec3(sums[3], sums[4], sums[5]) * perParticle * glm::length(glm::dvec3(m_setup.cells));
    }
    for (const int kick : {kClosing, kOpening})
        balance(borne, kick);
    return borne;
}

/// The pressure takes each cell for exactly full, while the particles feel it by their own number. So the
/// walls have given the water a little more or less than they bear. All loads along an axis are scaled alike
/// to make that up, each on its own line of action.
void Loads::balance(std::vector<Borne>& borne, int kick)
{
    const std::span walls = std::span(borne).subspan(kFirstSide);
    glm::dvec3 missing = -borne[kWaterItself].force[kick];
    glm::dvec3 total(0);
    for (const Borne& wall : walls) {
        missing -= wall.force[kick];
        total += glm::abs(wall.force[kick]);
    }
    const glm::dvec3 share = glm::clamp(missing / glm::max(total, 1e-300), -1.0, 1.0);
    for (Borne& wall : walls) {
        const glm::dvec3 force = wall.force[kick], added = share * glm::abs(force);
        const glm::dvec3 arm =
            glm::cross(force, wall.moment[kick]) / std::max(glm::dot(force, force), 1e-300);
        wall.force[kick] += added;
        wall.moment[kick] += glm::cross(arm, added);
    }
}

} // namespace meniscus::tank
