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
        places.emplace_back(at, int(probe.kind));
    }
    return gpu::bytesOfAll(places);
}

quint64 wideSum(const Tally& tally, int sum)
{
    return quint64(tally.sums[sum].y) << 32 | tally.sums[sum].x;
}

} // namespace

Gauges::Gauges(const Fields& fields, const Setup& setup, int solids)
    : m_fields(fields),
      m_setup(setup),
      m_probes{{"probes", fields.device.storage(probePlaces(setup))}},
      m_loads(fields, setup, solids, m_probes)
{
}

void Gauges::followEdit() const
{
    if (!m_setup.scene.probes.empty())
        m_fields.device.upload(m_probes["probes"], probePlaces(m_setup));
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
    if (has(ProbeKind::Height) || has(ProbeKind::Velocity))
        m_readings = &frame.read(m_fields.buffers["readings"]);
}

std::vector<double> Gauges::row(const Tally& tally, const StepReport& report)
{
    const double topSpeed = std::bit_cast<float>(tally.presentTopSpeed);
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
    const std::vector<glm::dvec3> loads = m_loads.finishStep();
    for (size_t i = 0; i < m_setup.scene.probes.size(); ++i) {
        const Probe& probe = m_setup.scene.probes[i];
        const bool isMean = probe.isLoad() || probe.kind == ProbeKind::Pressure;
        for (int column = 0; column < std::ssize(probe.columns()); ++column)
            values.push_back(isMean ? loads[i][column] : reading(i, column));
    }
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
    return kind == ProbeKind::Height ? value * settings.cellSize : value;
}

} // namespace meniscus::tank
