#include "gpu/tank/loads.h"

#include <glm/geometric.hpp>

namespace meniscus::tank {

Loads::Loads(const Fields& fields, const Setup& setup, const gpu::Bindings& probes)
    : m_fields(fields), m_setup(setup), m_buffers(probes)
{
    const std::vector<Probe>& all = setup.scene.probes;
    if (std::ranges::count(all, ProbeKind::Pressure, &Probe::kind) > 0) {
        m_buffers["readings"] = fields.device.storage(std::ssize(all) * qint64(sizeof(vec4)));
        m_pressures = fields.kernel("measure/pressure_probes", m_buffers);
    }
    if (std::ranges::any_of(all, &Probe::isLoad)) {
        m_buffers["loads"] = fields.device.storage(std::ssize(all) * kLoadGroups * 2 * qint64(sizeof(vec4)));
        m_forces = fields.kernel("measure/load_probes", m_buffers);
    }
}

float Loads::impulseUnit(double topSpeed) const
{
    // That leaves room for a particle that a kick has made a thousand times as fast.
    constexpr double kSteps = kSumUnit / 1024;
    return m_forces ? float((topSpeed + m_setup.settings.cellSize / m_fields.params.dt) / kSteps) : 0;
}

void Loads::clearImpulses(gpu::Frame& frame) const
{
    if (m_forces)
        frame.fill(m_fields.buffers["impulses"]);
}

void Loads::measure(gpu::Frame& frame)
{
    const qint64 probes = std::ssize(m_setup.scene.probes);
    if (m_pressures || m_forces)
        frame.pass("metrics");
    if (m_pressures) {
        frame.dispatch(*m_pressures, gpu::groupsFor(probes, kGroupSize));
        m_pressureBytes = &frame.read(m_buffers["readings"]);
    }
    if (m_forces) {
        frame.dispatch(*m_forces, probes * kLoadGroups);
        m_forceBytes = &frame.read(m_buffers["loads"]);
        m_impulseBytes = &frame.read(m_fields.buffers["impulses"]);
    }
}

void Loads::take()
{
    const Params& params = m_fields.params;
    const double dt = params.dt;
    const bool isSubstep = params.solveKind == kClosingSolve;
    m_seconds = isSubstep ? m_seconds + dt : 0;
    for (size_t probe = 0; probe < m_openings.size(); ++probe) {
        const Reading reading = read(probe);
        glm::dvec3& impulse = m_impulses[probe];
        if (isSubstep)
            impulse += (m_openings[probe] + reading.closing) * dt / 2.0 + reading.impulse;
        else // the first step bears the jolt of the start
            impulse = params.solveKind == kJoltSolve ? reading.closing * dt / 2.0 : glm::dvec3(0);
        m_openings[probe] = reading.opening;
    }
}

std::vector<glm::dvec3> Loads::finishStep()
{
    if (m_seconds == 0)
        return m_openings;
    std::vector<glm::dvec3> means;
    for (glm::dvec3& impulse : m_impulses)
        means.push_back(std::exchange(impulse, glm::dvec3(0)) / m_seconds);
    m_seconds = 0;
    return means;
}

Loads::Reading Loads::read(size_t probe) const
{
    const Settings& settings = m_setup.settings;
    const Probe& asked = m_setup.scene.probes[probe];
    Reading reading;
    if (asked.kind == ProbeKind::Pressure) {
        const vec4 both = gpu::viewAs<vec4>(*m_pressureBytes)[probe];
        reading.closing.x = both.x * settings.density * settings.cellSize;
        reading.opening.x = both.y * settings.density * settings.cellSize;
    }
    if (!asked.isLoad())
        return reading;

    const bool isMoment = asked.kind == ProbeKind::Moment;
    const double unit = settings.density * std::pow(settings.cellSize, isMoment ? 4 : 3);
    const auto parts = gpu::viewAs<std::array<vec4, 2>>(*m_forceBytes).subspan(probe * kLoadGroups, kLoadGroups);
    for (const auto& [closing, opening] : parts) {
        reading.closing += glm::dvec3(closing) * unit;
        reading.opening += glm::dvec3(opening) * unit;
    }
    const auto sums = gpu::viewAs<qint64>(*m_impulseBytes).subspan(size_t(asked.obstacle + 1) * kImpulseSums + (isMoment ? 3 : 0));
    reading.impulse = glm::dvec3(sums[0], sums[1], sums[2]) * unit * double(m_fields.params.impulseUnit) *
                      (isMoment ? glm::length(glm::dvec3(m_setup.cells)) : 1) / double(settings.particlesPerCell);
    return reading;
}

} // namespace meniscus::tank
