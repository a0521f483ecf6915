#include "gpu/tank/context.h"

namespace meniscus::tank {
namespace {

/// It is fixed, as the bits of a dot product depend on it.
constexpr int kGroupsOnCpu = 16;
/// This many fill a large card eight times. To start more takes longer than to go round again.
constexpr qint64 kMostGroups = 5280;

} // namespace

Context::Context(gpu::Device& onDevice, GridLayout layout, uint tankFeatures)
    : device(onDevice), features(tankFeatures), m_layout(std::move(layout))
{
}

void Context::setPages(qint64 count)
{
    m_layout = GridLayout(m_layout.fine().cells, count);
    std::ranges::copy(m_layout.levels, m_params.levels);
    tell(m_params);
}

void Context::tell(const Params& params)
{
    m_params = params;
    device.upload(m_paramsBuffer, gpu::bytesOf(params));
}

void Context::expectPockets()
{
    m_params.expectsPockets = true;
    tell(m_params);
}

void Context::setState(const State& state)
{
    m_state = state;
    device.upload(m_stateBuffer, gpu::bytesOf(state));
}

void Context::restartState(quint32 particles)
{
    State state{};
    state.particleCount = state.movedCount = particles;
    state.openedPages = m_state.openedPages;
    state.listSizes[kFreePages] = m_state.listSizes[kFreePages];
    setState(state);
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

qint64 Context::fitted(qint64 groups) const
{
    // A CPU starts a group slowly, and runs one on each core.
    return device.isSoftware() ? std::min(groups, qint64(kGroupsOnCpu)) : groups;
}

qint64 Context::groupsForList(int list) const
{
    const qint64 most = list == kOccupiedTiles
                            ? countOf(m_layout.tiles)
                            : countOf(m_layout.levels[std::max(list - kLiquidBlocks, 0)].blocks);
    const qint64 last = m_state.listSizes[list];
    return fitted(std::min({last == 0 ? most : last + last / 16 + 1, most, device.limits().groupsAlongAxis}));
}

qint64 Context::groupsForNearCells(int groupSize) const
{
    return fitted(std::min(groupsForList(kNearBlocks) * kBlockCells, kMostGroups * kGroupSize) / groupSize);
}

qint64 Context::groupsForBlocks() const
{
    return fitted(std::min<qint64>(m_layout.blocks(), kMostDotGroups));
}

qint64 Context::groupsForUnevenBlocks() const
{
    // A prime, so that no group gets all its blocks from one layer.
    constexpr qint64 kMany = 16381;
    return fitted(std::min(m_layout.blocks(), kMany));
}

qint64 Context::groupsForDot() const
{
    return std::min<qint64>(groupsForBlocks(), kPressureGroups);
}

qint64 Context::groupsForCells(int list, int threadsEach, qint64 ifEmpty) const
{
    const qint64 threads = qint64(m_state.listSizes[list]) * threadsEach;
    const qint64 groups = gpu::groupsFor(threads + threads / 8, kGroupSize);
    return fitted(std::min(groups == 0 ? ifEmpty : groups, kMostGroups));
}

qint64 Context::groupsForParticles() const
{
    constexpr qint64 kPerThread = 16;
    return std::max<qint64>(gpu::groupsFor(particleCount(), kPerThread * kGroupSize), 1);
}

} // namespace meniscus::tank
