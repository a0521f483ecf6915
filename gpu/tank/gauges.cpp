#include "gpu/tank/gauges.h"

#include "core/tank/sounding.h"
#include "gpu/tank/transfer.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <bit>

namespace meniscus::tank {
namespace {

glm::dvec3 cellsTo(const glm::dvec3& place, const Setup& setup)
{
    return glm::clamp(place / setup.settings.cellSize, glm::dvec3(0), setup.sizeInCells);
}

QByteArray probePlaces(const Setup& setup)
{
    std::vector<vec4> places;
    places.reserve(setup.scene.probes.size());
    for (const Probe& probe : setup.scene.probes)
        places.emplace_back(cellsTo(probe.at, setup), int(probe.sampler()));
    return gpu::bytesOfAll(places);
}

/// The highest corner of each one's box, where w is the axis that this is flat along, or the probe's solid.
/// An elevation has its ThinGround.
QByteArray probeEnds(const Setup& setup)
{
    std::vector<vec4> ends;
    ends.reserve(setup.scene.probes.size());
    for (const Probe& probe : setup.scene.probes) {
        if (probe.sampler() == Sampler::Surface) {
            const ThinGround ground = thinGroundAt(setup, probe.at.x, probe.at.z);
            ends.emplace_back(glm::dvec4(ground.bed, ground.sheet, 0, 0) / setup.settings.cellSize);
        } else {
            ends.emplace_back(cellsTo(probe.end, setup), probe.hasBox() ? probe.flatAxis() : probe.obstacle);
        }
    }
    return gpu::bytesOfAll(ends);
}

quint64 wideSum(const Tally& tally, int sum)
{
    return quint64(tally.sums[sum].y) << 32 | tally.sums[sum].x;
}

} // namespace

Gauges::Gauges(Context& context, Memory& memory, const Setup& setup, const Particles& particles,
               const MacGrid& grid, const CutCells& cells, const Reactions& reactions, int solids)
    : m_context(context),
      m_setup(setup),
      m_places(context.device.storage(probePlaces(setup))),
      m_ends(context.device.storage(probeEnds(setup))),
      m_readings(context.device.cleared(std::ssize(setup.scene.probes) * qint64(sizeof(vec4)))),
      m_sums(context.device.cleared(std::ssize(setup.scene.probes) * qint64(sizeof(quint64)))),
      m_floorDensity(context.device.cleared(kWord * setup.cells.x)),
      m_buffers(context.bind(particles, grid.blocks, grid.flow, grid.water, cells,
                             gpu::Bindings{{"probes", m_places},
                                           {"probeEnds", m_ends},
                                           {"readings", m_readings},
                                           {"probeSums", m_sums},
                                           {"floorDensity", m_floorDensity}})),
      m_hash(context.kernel(forScheme("measure/hash", particles.scheme), particles)),
      m_pools(context, memory, setup, m_buffers),
      m_loads(context, setup, grid, cells, reactions, {{"probes", m_places}, {"probeEnds", m_ends}}, solids)
{
}

std::optional<gpu::Kernel> Gauges::kernelFor(Sampler sampler, const QString& name) const
{
    return needs(sampler) ? std::optional(m_context.kernel("measure/" + name, m_buffers)) : std::nullopt;
}

void Gauges::followEdit() const
{
    m_context.device.upload(m_places, probePlaces(m_setup));
    m_context.device.upload(m_ends, probeEnds(m_setup));
}

void Gauges::measureVolume(gpu::Frame& frame) const
{
    frame.dispatch(m_volume, m_context.groupsForBlocks());
}

void Gauges::measure(gpu::Frame& frame)
{
    if (m_heights)
        frame.dispatch(*m_heights, qint64(m_setup.scene.probes.size()));
    if (m_velocities)
        frame.dispatch(*m_velocities, gpu::groupsFor(qint64(m_setup.scene.probes.size()), kGroupSize));
    if (m_floor) {
        frame.dispatch(*m_floor, gpu::groupsFor(m_setup.cells.x, kGroupSize));
        m_floorBytes = &frame.read(m_floorDensity, kWord * m_setup.cells.x);
    }
    const bool sums = m_regions || needs(Sampler::Shore);
    if (sums)
        frame.fill(m_sums);
    if (m_regions)
        frame.dispatch(*m_regions, m_context.groupsForNearCells());
    m_pools.measure(frame);
    if (sums)
        m_sumBytes = &frame.read(m_sums);
    if (m_heights || m_velocities || needs(Sampler::Surface))
        m_readingBytes = &frame.read(m_readings);
}

glm::dvec3 Gauges::readingOf(size_t probe) const
{
    const Sampler sampler = m_setup.scene.probes[probe].sampler();
    if (sampler == Sampler::Region)
        return glm::dvec3(double(gpu::viewAs<quint64>(*m_sumBytes)[probe]) / kSumUnit * kMostCellVolume);
    if (sampler == Sampler::Shore)
        return glm::dvec3(double(gpu::viewAs<quint64>(*m_sumBytes)[probe] & kBelowRank) / kRunupUnit);
    return m_readingBytes ? gpu::viewAs<vec4>(*m_readingBytes)[probe] : vec4(0);
}

std::vector<double> Gauges::row(const Tally& tally, const StepReport& report,
                                const std::array<double, 3>& passed)
{
    std::vector<ProbeSample> taken;
    for (const glm::dvec3& mean : m_loads.finishStep())
        taken.push_back({.atEnd = readingOf(taken.size()),
                         .mean = mean,
                         .alongFloor = m_floorBytes ? gpu::viewAs<float>(*m_floorBytes) : std::span<float>(),
                         .cellSize = m_setup.settings.cellSize,
                         .tankLength = m_setup.extent().x,
                         .datum = m_setup.scene.probes[taken.size()].datum});
    Totals totals = totalsOf(tally, report);
    if (m_setup.isOpen())
        totals.passed = passed;
    return tankRow(totals, m_setup.scene.probes, taken);
}

Totals Gauges::totalsOf(const Tally& tally, const StepReport& report) const
{
    const double topSpeed = std::bit_cast<float>(tally.presentTopSpeed);
    const double energySpeed = std::bit_cast<float>(tally.topSpeed) + m_context.params().kickedSpeed;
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
            .kineticEnergy = particleMass / 2 * scaled(kEnergySum) * energySpeed * energySpeed,
            .potentialEnergy = 0 - particleMass * glm::dot(settings.gravity, placeSum), // never -0
            .substeps = double(report.substeps),
            .iterations = double(report.worstIterations),
            .residual = report.worstResidual,
            .trueResidual = report.trueResidual};
}

quint64 Gauges::hash() const
{
    gpu::Frame frame(m_context.device);
    m_context.clearTally();
    frame.pass("hash");
    frame.dispatch(m_hash, m_context.groupsForParticles());
    const Tally tally = m_context.finish(frame);
    return wideSum(tally, kHashSum) ^ std::rotl(wideSum(tally, kHashSum + 1), 32);
}

} // namespace meniscus::tank
