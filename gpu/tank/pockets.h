// Trapped air: finds the pockets, and ties each to the water round it. shaders/tank/pockets/pockets.glsl has
// the method.
//
// Reads:  the grid's water and flow, the cut cells, and the pressure's equations.
// Writes: the pockets and their links, the contents of their cells, and the list of near blocks.
#pragma once

#include "gpu/tank/pressure_matrix.h"

namespace meniscus::tank {

class Pockets
{
public:
    /// The context must outlive it. `equations` has the matrix and its right-hand side.
    Pockets(const Context& context, const MacGrid& grid, const CutCells& cells, const Coupling& coupling,
            const gpu::Bindings& equations);

    /// Belongs after the cells' contents are settled.
    void find(gpu::Frame& frame) const;
    /// Belongs after the blocks that they reach have pages.
    void claim(gpu::Frame& frame) const;
    /// Belongs after the water's equations are set up.
    void link(gpu::Frame& frame) const;

private:
    const Context& m_context;
    gpu::Bindings m_buffers;
    gpu::Kernel m_label = m_context.kernel("pockets/label", m_buffers);
    gpu::Kernel m_join = m_context.kernel("pockets/join", m_buffers);
    gpu::Kernel m_count = m_context.kernel("pockets/count", m_buffers);
    gpu::Kernel m_claim = m_context.kernel("pockets/claim", m_buffers);
    gpu::Kernel m_link = m_context.kernel("pockets/link", m_buffers);
};

} // namespace meniscus::tank
