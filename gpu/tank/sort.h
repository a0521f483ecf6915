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
    struct Scratch
    {
        Scratch(Memory& memory, qint64 capacity);

        gpu::Buffer tileCounts;
        gpu::Buffer order;
    };

    Sort(const Context& context, Memory& memory, Particles& particles);

    void record(gpu::Frame& frame) const;

    const gpu::Buffer& order() const { return m_scratch.order; }

private:
    const Context& m_context;
    Scratch m_scratch;
    gpu::Bindings m_buffers;
    gpu::Kernel m_count = m_context.kernel("sort/count", m_buffers);
    PrefixSum m_tileStarts;
    gpu::Kernel m_place = m_context.kernel("sort/place", m_buffers);
};

} // namespace meniscus::tank
