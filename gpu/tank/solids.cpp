#include "gpu/tank/solids.h"

namespace meniscus::tank {

Solids::Solids(const Context& context, Particles& particles, MacGrid& grid, CutCells& cells,
               Reactions& reactions, bool hasBodies)
    : m_context(context), m_bodies(cells.bodies), m_list(context.kernel("solids/list_solids", cells))
{
    if (hasBodies)
        m_kernels = {context.kernel("solids/cut", cells),
                     context.kernel("solids/slip", grid.blocks, grid.flow, grid.water, grid.pressures, cells),
                     context.kernel("solids/collide", particles, grid.water, grid.pressures, cells,
                                    named("impulses", reactions.impulses))};
    if (context.features & kThinWalls)
        m_walls = {context.kernel("walls/sight", cells), context.kernel("walls/fold", cells),
                   context.kernel("walls/join", cells)};
}

void Solids::load(const std::vector<Body>& bodies) const
{
    m_context.device.upload(m_bodies, gpu::bytesOfAll(bodies));
}

void Solids::slip(gpu::Frame& frame) const
{
    if (!m_kernels || m_context.params().solidCount == 0)
        return;
    frame.pass("solids");
    frame.dispatch(m_kernels->slip, m_context.groupsForNearCells());
}

void Solids::collide(gpu::Frame& frame) const
{
    if (!m_kernels)
        return;
    frame.pass("solids");
    // A prime, so that the tiles along a solid fall to different groups.
    constexpr qint64 kMostGroups = 1051;
    frame.dispatch(m_kernels->collide, std::min(m_context.groupsForList(kOccupiedTiles), kMostGroups));
}

void Solids::list(gpu::Frame& frame) const
{
    constexpr qint64 kBlocksInGroup = 8;
    frame.dispatch(m_list, gpu::groupsFor(m_context.params().cutBlocks.w, kBlocksInGroup));
}

void Solids::cutCells(gpu::Frame& frame) const
{
    const qint64 blocks = m_context.params().cutBlocks.w;
    if (!m_kernels || blocks == 0)
        return;
    frame.pass("solids");
    frame.dispatch(m_kernels->cut, blocks * kGroupsInBlock);
    if (!m_walls)
        return;
    frame.dispatch(m_walls->sight, blocks * kGroupsInBlock);
    frame.dispatch(m_walls->fold, blocks * kBlockSide * kBlockSide);
    frame.dispatch(m_walls->join, blocks * kGroupsInBlock);
}

} // namespace meniscus::tank
