#include "gpu/tank/multigrid.h"

namespace meniscus::tank {

Multigrid::Multigrid(const Fields& fields) : m_fields(fields)
{
    for (int level = 0; level < fields.layout.firstSmallLevel; ++level) {
        const gpu::Bindings here{{"level", fields.constants(level)}};
        m_levels.push_back({fields.kernel("pressure/coarsen", {{"level", fields.constants(level + 1)}}),
                            fields.kernel("pressure/cycle_down", here),
                            fields.kernel("pressure/cycle_up", here)});
    }
}

void Multigrid::coarsen(gpu::Frame& frame) const
{
    for (size_t level = 0; level < m_levels.size(); ++level)
        frame.dispatch(m_levels[level].makeCoarser, countOf(m_fields.layout.levels[level + 1].blocks));
    frame.dispatch(m_coarsenSmall, 1);
}

void Multigrid::cycle(gpu::Frame& frame) const
{
    const int count = int(m_levels.size());
    for (int level = 0; level < count; ++level)
        frame.dispatch(m_levels[level].down, m_fields.groupsForList(kLiquidBlocks + level));
    frame.dispatch(m_cycleSmall, 1);
    for (int level = count - 1; level >= 0; --level)
        frame.dispatch(m_levels[level].up, m_fields.groupsForList(kLiquidBlocks + level));
}

} // namespace meniscus::tank
