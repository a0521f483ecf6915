// Turns counts into their starts, and into an ordered list of those that are not zero. It clears the counts.
#pragma once

#include "gpu/tank/context.h"

namespace meniscus::tank {

class PrefixSum
{
public:
    struct Arrays
    {
        gpu::Buffer counts;
        gpu::Buffer starts;
        gpu::Buffer listed;
    };

    /// The list's size goes to State::listSizes[list].
    PrefixSum(const Context& context, qint64 size, int list, const Arrays& arrays);

    void record(gpu::Frame& frame) const;

private:
    qint64 m_groups;
    gpu::Bindings m_arrays;
    gpu::Kernel m_totals;
    gpu::Kernel m_write;
};

} // namespace meniscus::tank
