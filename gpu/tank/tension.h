// Surface tension: the jump in pressure at the surface, from the curvature of a smoothed one.
//
// Reads:  the grid's blocks and water, and the cut cells.
// Writes: the water's tension, and the accelerations of the air's faces.
#pragma once

#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Tension
{
public:
    /// The context must outlive it.
    Tension(const Context& context, const MacGrid& grid, const CutCells& cells);

    /// It costs nothing in a tank whose surface tension is left out.
    void record(gpu::Frame& frame);

private:
    const Context& m_context;
    gpu::Bindings m_buffers;
    std::vector<gpu::Kernel> m_kernels; ///< made once they are needed
};

} // namespace meniscus::tank
