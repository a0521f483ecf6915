// A counting sort of the moved particles by tile, which drops the dead ones. The scatter then copies them
// into that order.
//
// Reads:  the moved positions.
// Writes: the order, the tiles' starts and the list of occupied tiles.
#pragma once

#include "gpu/tank/fields.h"
#include "gpu/tank/prefix_sum.h"

namespace meniscus::tank {

class Sort
{
public:
    static gpu::Buffer tileCountsIn(Memory& memory);

    Sort(const Context& context, Memory& memory, Particles& particles);

    /// `withTileStarts` is a lane that runs once those are known.
    void record(gpu::Frame& frame, const std::function<void()>& withTileStarts) const;

private:
    const Context& m_context;
    gpu::Buffer m_tileCounts;
    gpu::Bindings m_buffers;
    gpu::Kernel m_count = m_context.kernel("sort/count", m_buffers);
    PrefixSum m_tileStarts;
    gpu::Kernel m_place = m_context.kernel("sort/place", m_buffers);
};

} // namespace meniscus::tank
