#include "gpu/tank/draw/particle_layer.h"

namespace meniscus::tank {
namespace {

constexpr qint64 kMostLargeParticles = 1 << 18;
constexpr qint64 kGroupsForLarge = 1024;

gpu::Bindings splatBuffers(const Canvas& canvas, const gpu::Buffer& inspection)
{
    gpu::Device& device = canvas.device();
    constexpr qint64 kBytes = sizeof(uint);
    return {{"inspection", inspection},
            {"nearestDepths", device.storage(kBytes * canvas.tracedPixels())},
            {"owners", device.storage(kBytes * canvas.tracedPixels())},
            {"spheres", device.storage(4 * kBytes * canvas.tracedPixels())},
            {"largeCount", device.storage(kBytes)},
            {"largeParticles", device.storage(kBytes * kMostLargeParticles)},
            {"seedCells", device.storage(qint64(sizeof(SeedCell)))}};
}

} // namespace

ParticleLayer::ParticleLayer(const Canvas& canvas, const TankSimulation& simulation,
                             const gpu::Buffer& inspection)
    : m_canvas(canvas), m_simulation(simulation), m_buffers(splatBuffers(canvas, inspection))
{
}

void ParticleLayer::describe(InspectionParams& params, const InspectionLook& look)
{
    const Setup& setup = m_simulation.setup();
    if (params.scales[kOnParticles].quantity >= kShowsStart && !m_seededCount)
        learnStarts();
    m_showsVelocity = params.scales[kOnParticles].quantity < kShowsPressure;
    const double spacing = 1 / std::cbrt(setup.settings.particlesPerCell);
    params.radius = float(look.particleSize * spacing / 2);
    // A ray through this much water meets six particles on average, so it gets through once in 400.
    params.hiddenDepth = float(std::max(7.6 / (look.particleSize * look.particleSize), 3.0) * spacing);
    params.occlusion = float(look.occlusion);
    params.seededCount = m_seededCount.value_or(0);
}

void ParticleLayer::record(gpu::Frame& frame) const
{
    frame.pass("splat");
    frame.fill(m_buffers["nearestDepths"], kUncovered);
    frame.fill(m_buffers["owners"], kUncovered);
    for (size_t round = 0; round < m_splatSmall.size(); ++round) {
        frame.fill(m_buffers["largeCount"]);
        frame.dispatch(m_splatSmall[round], 4 * m_simulation.context().groupsForParticles());
        frame.dispatch(m_splatLarge[round], m_canvas.device().isSoftware() ? 64 : kGroupsForLarge);
    }
    frame.pass("tint");
    if (m_showsVelocity)
        m_simulation.transfer().storePresentVelocities(frame);
    frame.dispatch(m_tint, gpu::groupsFor(m_canvas.tracedPixels(), kGroupSize));
}

gpu::Kernel ParticleLayer::splatKernel(bool findsOwners, bool drawsLarge) const
{
    const gpu::Bindings round = m_simulation.context().constants("splatRound", findsOwners, drawsLarge);
    return m_canvas.kernel("splat", gpu::with(m_buffers, round));
}

/// Seeding a large tank again takes a while, so it waits until the starts are asked for.
void ParticleLayer::learnStarts()
{
    const Seeding seeding = seedLiquid(m_simulation.startingSetup());
    m_buffers["seedCells"] = m_canvas.device().storage(gpu::bytesOfAll(seeding.cells));
    m_tint = m_canvas.kernel("tint", m_buffers);
    m_seededCount = seeding.particleCount;
}

} // namespace meniscus::tank
