// The probes that follow the main body of water, and leave out spray and puddles: elevation and run-up.
//
// Reads:  the grid's blocks and water, and the cut cells.
// Writes: those probes' readings and sums.
#pragma once

#include "core/tank/tank_setup.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Pools
{
public:
    /// `buffers` has those above, and the probes'. The context and the set-up must outlive it.
    Pools(const Context& context, Memory& memory, const Setup& setup, gpu::Bindings buffers);

    /// Empty unless a probe needs it.
    static gpu::Bindings scratchIn(Memory& memory, const Setup& setup);

    void measure(gpu::Frame& frame) const;

private:
    const Context& m_context;
    const Setup& m_setup;
    std::vector<gpu::Kernel> m_overWater;
    std::optional<gpu::Kernel> m_elevations;
};

} // namespace meniscus::tank
