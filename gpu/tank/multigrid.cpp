#include "gpu/tank/multigrid.h"

#include <ranges>

namespace meniscus::tank {

Multigrid::Multigrid(const Fields& fields) : m_fields(fields)
{
    for (int level = 1; level <= fields.layout.firstSmallLevel; ++level) {
        const gpu::Bindings here{{"level", fields.constants(level)}};
        m_coarsen.push_back(fields.kernel("pressure/coarsen", here));
        if (level < fields.layout.firstSmallLevel)
            m_levels.push_back({level, fields.kernel("pressure/cycle_down", here),
                                fields.kernel("pressure/cycle_up", here)});
    }
}

void Multigrid::coarsen(gpu::Frame& frame) const
{
    for (size_t i = 0; i < m_coarsen.size(); ++i)
        frame.dispatch(m_coarsen[i], countOf(m_fields.layout.levels[i + 1].blocks));
    frame.dispatch(m_coarsenSmall, 1);
}

void Multigrid::cycle(gpu::Frame& frame) const
{
    frame.dispatch(m_finestDown, m_fields.groupsForList(kLiquidBlocks));
    for (const Level& level : m_levels)
        frame.dispatch(level.down, m_fields.groupsForList(kLiquidBlocks + level.number));
    frame.dispatch(m_cycleSmall, 1);
    for (const Level& level : m_levels | std::views::reverse)
        frame.dispatch(level.up, m_fields.groupsForList(kLiquidBlocks + level.number));
    frame.dispatch(m_finestUp, m_fields.groupsForDot());
}

} // namespace meniscus::tank
