#include "gpu/tank/context.h"

namespace meniscus::tank {

Context::Context(gpu::Device& onDevice, const ivec3& cells, uint tankFeatures)
    : device(onDevice), layout(cells), features(tankFeatures)
{
}

void Context::tell(const Params& params)
{
    m_params = params;
    device.upload(m_paramsBuffer, gpu::bytesOf(params));
}

void Context::restartState(quint32 particles)
{
    m_state = {};
    m_state.particleCount = m_state.movedCount = particles;
    device.upload(m_stateBuffer, gpu::bytesOf(m_state));
}

Tally Context::finish(gpu::Frame& frame)
{
    const QByteArray& state = frame.read(m_stateBuffer);
    const QByteArray& tally = frame.read(m_tally);
    frame.submit();
    m_state = gpu::viewAs<State>(state).front();
    return gpu::viewAs<Tally>(tally).front();
}

gpu::Bindings Context::constants(const char* name, int first, int second) const
{
    return named(name, device.uniforms(gpu::bytesOf(ivec4(first, second, 0, 0))));
}

qint64 Context::groupsForList(int list) const
{
    const qint64 most = list == kOccupiedTiles
                            ? countOf(layout.tiles)
                            : countOf(layout.levels[std::max(list - kLiquidBlocks, 0)].blocks);
    const qint64 last = m_state.listSizes[list];
    return std::min({last == 0 ? most : last + last / 16 + 1, most, device.limits().groupsAlongAxis});
}

qint64 Context::groupsForNearCells() const
{
    return groupsForList(kNearBlocks) * (device.isSoftware() ? 1 : kGroupsInBlock);
}

qint64 Context::groupsForBlocks() const
{
    return std::min<qint64>(countOf(layout.fine().blocks), kMostDotGroups);
}

qint64 Context::groupsForDot() const
{
    // Each group ends in an atomic on one word. This many fill a large card once, or twice for a large grid.
    constexpr qint64 kWave = 528, kLargeGrid = 8192;
    return std::min(groupsForBlocks(), countOf(layout.fine().blocks) < kLargeGrid ? kWave : 2 * kWave);
}

qint64 Context::groupsForPockets() const
{
    constexpr qint64 kBlocksInGroup = 4;
    return gpu::groupsFor(std::min(groupsForList(kLiquidBlocks), kBlocksInGroup * kMostDotGroups),
                          kBlocksInGroup);
}

qint64 Context::groupsForParticles() const
{
    constexpr qint64 kPerThread = 16;
    return std::max<qint64>(gpu::groupsFor(particleCount(), kPerThread * kGroupSize), 1);
}

} // namespace meniscus::tank
