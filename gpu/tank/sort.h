// A counting sort of the moved particles by tile, which drops the dead ones.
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
    gpu::Kernel m_count = m_fields.kernel("sort/count");
    PrefixSum m_tileStarts;
    gpu::Kernel m_place = m_fields.kernel("sort/place");
    std::vector<gpu::Kernel> m_permuteOthers;
};

} // namespace meniscus::tank
