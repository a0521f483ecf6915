#include "gpu/tank/sort.h"

#include "gpu/tank/sharing.h"

namespace meniscus::tank {

gpu::Buffer Sort::tileCountsIn(Memory& memory)
{
    return memory.perTile();
}

Sort::Sort(const Context& context, Memory& memory, Particles& particles)
    : m_context(context),
      m_tileCounts(tileCountsIn(memory)),
      m_buffers(
          gpu::with(particles.bindings(), {{"ranks", ranksIn(particles)}, {"tileCounts", m_tileCounts}})),
      m_tileStarts(context, countOf(context.layout().tiles), kOccupiedTiles,
                   {m_tileCounts, particles.tileStarts, particles.occupiedTiles})
{
}

void Sort::record(gpu::Frame& frame, const std::function<void()>& withTileStarts) const
{
    frame.pass("sort");
    const qint64 groups = gpu::groupsFor(m_context.particleCount(), kParticlesPerGroup);
    frame.dispatch(m_count, groups);
    m_tileStarts.record(frame);
    frame.sideBySide({[&] { frame.dispatch(m_place, groups); }, withTileStarts});
}

} // namespace meniscus::tank
