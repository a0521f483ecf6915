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
    if (m_context.params().airPressure == 0)
        return;
    frame.pass("air");
    for (const gpu::Kernel* kernel : {&m_label, &m_join, &m_count, &m_claim})
        frame.dispatch(*kernel, m_context.groupsForDot());
}

void Pockets::link(gpu::Frame& frame) const
{
    if (m_context.params().airPressure > 0)
        frame.dispatch(m_link, m_context.groupsForList(kNearBlocks));
}

} // namespace meniscus::tank
