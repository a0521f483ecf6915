#include "gpu/tank/sort.h"

namespace meniscus::tank {

Sort::Sort(const Fields& fields)
    : m_fields(fields),
      m_tileStarts(fields, countOf(fields.layout.tiles), kOccupiedTiles,
                   {{"counts", fields.buffers["tileCounts"]},
                    {"starts", fields.buffers["tileStarts"]},
                    {"listed", fields.buffers["occupiedTiles"]}})
{
}

void Sort::record(gpu::Frame& frame) const
{
    frame.pass("sort");
    const qint64 groups = gpu::groupsFor(m_fields.particleCount(), kParticlesPerGroup);
    frame.dispatch(m_count, groups);
    m_tileStarts.record(frame);
    frame.dispatch(m_place, groups);
}

} // namespace meniscus::tank
