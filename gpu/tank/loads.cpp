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
             const Reactions& reactions, const gpu::Buffer& places, int solids)
    : m_context(context), m_setup(setup), m_bearers(kFirstSolid + solids), m_collisions(reactions.impulses)
{
    const std::vector<Probe>& all = setup.scene.probes;
    const gpu::Bindings fields =
        context.bind(grid.blocks, grid.flow, grid.water, grid.pressures, cells, reactions);
    if (std::ranges::count(all, Sampler::Pressure, &Probe::sampler) > 0) {
        m_readings = context.device.storage(std::ssize(all) * qint64(sizeof(vec4)));
        m_pressures = context.kernel("measure/pressure_probes", fields, named("probes", places),
                                     named("readings", m_readings));
    }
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
    if (m_pressures || m_forces)
        frame.pass("metrics");
    if (m_pressures) {
        frame.dispatch(*m_pressures, gpu::groupsFor(probes, kGroupSize));
        m_pressureBytes = &frame.read(m_readings);
    }
    if (m_forces) {
        frame.dispatch(*m_forces, m_bearers * m_groups);
        m_forceBytes = &frame.read(m_loads);
        m_impulseBytes = &frame.read(m_collisions);
    }
}

void Loads::take(int solveKind, const std::vector<FromWater>& onBodies)
{
    const double dt = m_context.params().dt;
    const bool isSubstep = solveKind == kClosingSolve;
    m_seconds = isSubstep ? m_seconds + dt : 0;
    const std::vector<Borne> borne = m_forces ? readBearers() : std::vector<Borne>();
    for (size_t probe = 0; probe < m_openings.size(); ++probe) {
        const Reading reading = read(probe, borne, onBodies);
        glm::dvec3& impulse = m_impulses[probe];
        if (isSubstep)
            impulse += (m_openings[probe] + reading[kClosing]) * dt / 2.0 + reading[kCollisions];
        else // the first step bears the jolt of the start
            impulse = solveKind == kJoltSolve ? reading[kClosing] * dt / 2.0 : glm::dvec3(0);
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

Loads::Reading Loads::read(size_t probe, const std::vector<Borne>& borne,
                           const std::vector<FromWater>& onBodies) const
{
    const Settings& settings = m_setup.settings;
    const Probe& asked = m_setup.scene.probes[probe];
    if (asked.sampler() == Sampler::Pressure) {
        const glm::dvec4 both = gpu::viewAs<vec4>(*m_pressureBytes)[probe];
        return Reading(both.x, 0, 0, both.y, 0, 0, 0, 0, 0) * settings.density * settings.cellSize;
    }
    if (!asked.isLoad())
        return {0};
    if (const qint64 body = asked.obstacle - std::ssize(m_setup.scene.obstacles); body >= 0) {
        const FromWater& water = onBodies[body];
        const auto part = asked.sampler() == Sampler::Force ? &Six::linear : &Six::angular;
        return {water.closing.*part, water.opening.*part, water.collisions.*part};
    }
    const auto part = asked.sampler() == Sampler::Force ? &Borne::force : &Borne::moment;
    const Reading load = asked.obstacle < 0 ? borne[kLowSides].*part + borne[kHighSides].*part
                                            : borne[kFirstSolid + asked.obstacle].*part;
    return load * settings.density * std::pow(settings.cellSize, asked.sampler() == Sampler::Force ? 3 : 4);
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
/// to make that up.
void Loads::balance(std::vector<Borne>& borne, int kick)
{
    const std::span walls = std::span(borne).subspan(kLowSides);
    glm::dvec3 missing = -borne[kWaterItself].force[kick];
    glm::dvec3 total(0);
    for (const Borne& wall : walls) {
        missing -= wall.force[kick];
        total += glm::abs(wall.force[kick]);
    }
    const glm::dvec3 share = glm::clamp(missing / glm::max(total, 1e-300), -1.0, 1.0);
    for (Borne& wall : walls)
        wall.force[kick] += share * glm::abs(wall.force[kick]);
}

} // namespace meniscus::tank
