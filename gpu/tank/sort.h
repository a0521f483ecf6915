// A counting sort of the moved particles by tile, which drops the dead ones. It finds their "order", and the
// scatter copies them into it.
#pragma once

#include "gpu/tank/prefix_sum.h"

namespace meniscus::tank {

class Sort
{
public:
    explicit Sort(const Fields& fields);

    void record(gpu::Frame& frame) const;

private:
    const Fields& m_fields;
    /// From the gather to the scatter, the old velocities are of no use, and so hold these.
    gpu::Bindings m_ranks{{"ranks", m_fields.buffers["velocities"]}};
    gpu::Kernel m_count = m_fields.kernel("sort/count", m_ranks);
    PrefixSum m_tileStarts;
    gpu::Kernel m_place = m_fields.kernel("sort/place", m_ranks);
};

} // namespace meniscus::tank
