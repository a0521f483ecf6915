#include "gpu/tank/pockets.h"

#include "gpu/tank/sharing.h"

namespace meniscus::tank {

Pockets::Pockets(const Context& context, const MacGrid& grid, const CutCells& cells, const Coupling& coupling,
                 const gpu::Bindings& equations)
    : m_context(context),
      m_buffers(context.bind(grid.blocks, grid.flow, grid.water, grid.pressures, cells, coupling, equations,
                             named("parents", airSetsIn(grid))))
{
}

void Pockets::find(gpu::Frame& frame) const
{
    if (m_context.params().airPressure == 0) {
        if (m_context.params().solveKind != kClosingSolve) // or they would come back with the air's pressure
            frame.fill(m_buffers["pastPockets"]);
        return;
    }
    frame.pass("air");
    frame.dispatch(m_label, m_context.groupsForUnevenBlocks());
    frame.dispatch(m_join, m_context.groupsForUnevenBlocks());
    frame.dispatch(m_count, 1);
}

void Pockets::claim(gpu::Frame& frame) const
{
    if (m_context.params().airPressure > 0)
        frame.dispatch(m_claim, m_context.groupsForBlocks());
}

void Pockets::link(gpu::Frame& frame) const
{
    if (m_context.params().expectsPockets)
        frame.dispatch(m_link, m_context.groupsForNearCells());
}

} // namespace meniscus::tank
