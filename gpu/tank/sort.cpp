#include "gpu/tank/sort.h"

#include <ranges>

namespace meniscus::tank {

Sort::Sort(const Fields& fields)
    : m_fields(fields),
      m_tileStarts(fields, countOf(fields.layout.tiles), kOccupiedTiles,
                   {{"counts", fields.buffers["tileCounts"]},
                    {"starts", fields.buffers["tileStarts"]},
                    {"listed", fields.buffers["occupiedTiles"]}})
{
    for (const Stream& stream : particleStreams(fields.scheme) | std::views::drop(1))
        m_permuteOthers.push_back(fields.kernel("sort/permute", {{"source", fields.buffers[stream.moved]},
                                                                 {"target", fields.buffers[stream.sorted]}}));
}

void Sort::record(gpu::Frame& frame) const
{
    frame.pass("sort");
    frame.dispatch(m_count, gpu::groupsFor(m_fields.particleCount(), kParticlesPerGroup));
    m_tileStarts.record(frame);
    const qint64 groups = gpu::groupsFor(m_fields.particleCount(), kGroupSize);
    frame.dispatch(m_place, groups);
    for (const gpu::Kernel& permute : m_permuteOthers)
        frame.dispatch(permute, groups);
}

} // namespace meniscus::tank
