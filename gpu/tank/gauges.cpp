#include "gpu/tank/gauges.h"

#include "core/tank/front.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <bit>

namespace meniscus::tank {
namespace {

QByteArray probePlaces(const Setup& setup)
{
    std::vector<vec4> places;
    for (const Probe& probe : setup.scene.probes) {
        const glm::dvec3 at =
            glm::clamp(probe.at / setup.settings.cellSize, glm::dvec3(0), glm::dvec3(setup.cells));
        places.emplace_back(probe.hasPlace() ? at : glm::dvec3(probe.obstacle), int(probe.kind));
    }
    return gpu::bytesOfAll(places);
}

quint64 wideSum(const Tally& tally, int sum)
{
    return quint64(tally.sums[sum].y) << 32 | tally.sums[sum].x;
}

} // namespace

Gauges::Gauges(const Fields& fields, const Setup& setup)
    : m_fields(fields), m_setup(setup), m_probes{{"probes", fields.device.storage(probePlaces(setup))}}
{
    if (has(ProbeKind::Force) || has(ProbeKind::Moment))
        m_loads = fields.kernel("measure/load_probes", m_probes);
}

void Gauges::followEdit() const
{
    if (!m_setup.scene.probes.empty())
        m_fields.device.upload(m_probes["probes"], probePlaces(m_setup));
}

void Gauges::probePressure(gpu::Frame& frame) const
{
    if (m_loads)
        frame.dispatch(*m_loads, qint64(m_setup.scene.probes.size()));
    if (has(ProbeKind::Pressure))
        frame.dispatch(m_pressures, gpu::groupsFor(qint64(m_setup.scene.probes.size()), kGroupSize));
}

void Gauges::measure(gpu::Frame& frame)
{
    frame.pass("metrics");
    frame.dispatch(m_particleSums, m_fields.groupsForParticles());
    frame.dispatch(m_volume, m_fields.groupsForList(kNearBlocks));
    if (has(ProbeKind::Height))
        frame.dispatch(m_heights, qint64(m_setup.scene.probes.size()));
    if (has(ProbeKind::Velocity))
        frame.dispatch(m_velocities, gpu::groupsFor(qint64(m_setup.scene.probes.size()), kGroupSize));
    if (has(ProbeKind::Front)) {
        frame.dispatch(m_floor, gpu::groupsFor(m_setup.cells.x, kGroupSize));
        m_floorDensity =
            &frame.read(m_fields.buffers["floorDensity"], m_setup.cells.x * qint64(sizeof(float)));
    }
    if (!m_setup.scene.probes.empty())
        m_readings = &frame.read(m_fields.buffers["readings"]);
}

std::vector<double> Gauges::row(const Tally& tally, float topSpeed, const StepReport& report) const
{
    const Settings& settings = m_setup.settings;
    const auto scaled = [&](int sum) { return double(wideSum(tally, sum)) / kSumUnit; };
    const auto particles = double(wideSum(tally, kParticleSum));
    const double cellVolume = std::pow(settings.cellSize, 3);
    const double particleMass = settings.density * cellVolume / settings.particlesPerCell;
    const glm::dvec3 placeSum =
        glm::dvec3(scaled(kPositionSum), scaled(kPositionSum + 1), scaled(kPositionSum + 2)) *
        m_setup.extent();
    const glm::dvec3 center = placeSum / std::max(particles, 1.0);

    std::vector<double> values{particles,
                               double(tally.liquidCells),
                               scaled(kVolumeSum) * cellVolume,
                               center.x,
                               center.y,
                               center.z,
                               topSpeed,
                               particleMass / 2 * scaled(kEnergySum) * topSpeed * topSpeed,
                               0 - particleMass * glm::dot(settings.gravity, placeSum), // never -0
                               double(report.substeps),
                               double(report.worstIterations),
                               report.worstResidual,
                               report.trueResidual};
    for (size_t probe = 0; probe < m_setup.scene.probes.size(); ++probe)
        for (size_t column = 0; column < m_setup.scene.probes[probe].columns().size(); ++column)
            values.push_back(reading(probe, int(column)));
    return values;
}

quint64 Gauges::hash() const
{
    gpu::Frame frame(m_fields.device);
    frame.pass("hash");
    frame.fill(m_fields.buffers["tally"]);
    frame.dispatch(m_hash, m_fields.groupsForParticles());
    const QByteArray& bytes = frame.read(m_fields.buffers["tally"]);
    frame.submit();
    const Tally& tally = gpu::viewAs<Tally>(bytes).front();
    return wideSum(tally, kHashSum) ^ std::rotl(wideSum(tally, kHashSum + 1), 32);
}

bool Gauges::has(ProbeKind kind) const
{
    return std::ranges::count(m_setup.scene.probes, kind, &Probe::kind) > 0;
}

double Gauges::reading(size_t probe, int column) const
{
    const Settings& settings = m_setup.settings;
    const ProbeKind kind = m_setup.scene.probes[probe].kind;
    if (kind == ProbeKind::Front)
        return frontOfWater(gpu::viewAs<float>(*m_floorDensity)) * settings.cellSize;
    const double value = gpu::viewAs<vec4>(*m_readings)[probe][column];
    if (kind == ProbeKind::Velocity)
        return value;
    if (kind == ProbeKind::Height)
        return value * settings.cellSize;
    const int lengths = kind == ProbeKind::Pressure ? 1 : kind == ProbeKind::Force ? 3 : 4;
    return value * settings.density * std::pow(settings.cellSize, lengths);
}

} // namespace meniscus::tank
