#include "gpu/tank/gauges.h"

#include "gpu/tank/sharing.h"
#include "gpu/tank/transfer.h"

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
            glm::clamp(probe.at / setup.settings.cellSize, glm::dvec3(0), setup.sizeInCells);
        places.emplace_back(at, int(probe.sampler()));
    }
    return gpu::bytesOfAll(places);
}

quint64 wideSum(const Tally& tally, int sum)
{
    return quint64(tally.sums[sum].y) << 32 | tally.sums[sum].x;
}

} // namespace

Gauges::Gauges(Context& context, const Setup& setup, const Particles& particles, const MacGrid& grid,
               const CutCells& cells, const Reactions& reactions, int solids)
    : m_context(context),
      m_setup(setup),
      m_places(context.device.storage(probePlaces(setup))),
      m_readings(context.device.cleared(std::ssize(setup.scene.probes) * qint64(sizeof(vec4)))),
      m_floorDensity(context.device.cleared(kWord * setup.cells.x)),
      m_buffers(context.bind(particles, grid.blocks, grid.flow, grid.water, cells,
                             gpu::Bindings{{"presentVelocities", presentVelocitiesIn(particles)},
                                           {"probes", m_places},
                                           {"readings", m_readings},
                                           {"floorDensity", m_floorDensity}})),
      m_hash(context.kernel(forScheme("measure/hash", particles.scheme), particles)),
      m_loads(context, setup, grid, cells, reactions, m_places, solids)
{
}

void Gauges::followEdit() const
{
    m_context.device.upload(m_places, probePlaces(m_setup));
}

void Gauges::measure(gpu::Frame& frame)
{
    frame.pass("metrics");
    frame.dispatch(m_particleSums, m_context.groupsForParticles());
    frame.dispatch(m_volume, m_context.groupsForList(kNearBlocks));
    if (needs(Sampler::Column))
        frame.dispatch(m_heights, qint64(m_setup.scene.probes.size()));
    if (needs(Sampler::Velocity))
        frame.dispatch(m_velocities, gpu::groupsFor(qint64(m_setup.scene.probes.size()), kGroupSize));
    if (needs(Sampler::Floor)) {
        frame.dispatch(m_floor, gpu::groupsFor(m_setup.cells.x, kGroupSize));
        m_floorBytes = &frame.read(m_floorDensity, kWord * m_setup.cells.x);
    }
    if (needs(Sampler::Column) || needs(Sampler::Velocity))
        m_readingBytes = &frame.read(m_readings);
}

std::vector<double> Gauges::row(const Tally& tally, const StepReport& report)
{
    std::vector<ProbeSample> samples;
    for (const glm::dvec3& mean : m_loads.finishStep())
        samples.push_back(
            {.atEnd = m_readingBytes ? gpu::viewAs<vec4>(*m_readingBytes)[samples.size()] : vec4(0),
             .mean = mean,
             .alongFloor = m_floorBytes ? gpu::viewAs<float>(*m_floorBytes) : std::span<float>(),
             .cellSize = m_setup.settings.cellSize,
             .tankLength = m_setup.extent().x});
    return tankRow(totalsOf(tally, report), m_setup.scene.probes, samples);
}

Totals Gauges::totalsOf(const Tally& tally, const StepReport& report) const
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

    return {.particles = particles,
            .liquidCells = double(tally.liquidCells),
            .volume = scaled(kVolumeSum) * kMostCellVolume * cellVolume,
            .centerX = center.x,
            .centerY = center.y,
            .centerZ = center.z,
            .topSpeed = topSpeed,
            .kineticEnergy = particleMass / 2 * scaled(kEnergySum) * topSpeed * topSpeed,
            .potentialEnergy = 0 - particleMass * glm::dot(settings.gravity, placeSum), // never -0
            .substeps = double(report.substeps),
            .iterations = double(report.worstIterations),
            .residual = report.worstResidual,
            .trueResidual = report.trueResidual};
}

quint64 Gauges::hash() const
{
    gpu::Frame frame(m_context.device);
    frame.pass("hash");
    m_context.clearTally(frame);
    frame.dispatch(m_hash, m_context.groupsForParticles());
    const Tally tally = m_context.finish(frame);
    return wideSum(tally, kHashSum) ^ std::rotl(wideSum(tally, kHashSum + 1), 32);
}

bool Gauges::needs(Sampler sampler) const
{
    return std::ranges::count(m_setup.scene.probes, sampler, &Probe::sampler) > 0;
}

} // namespace meniscus::tank
