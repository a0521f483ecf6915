#include "gpu/tank/prefix_sum.h"

namespace meniscus::tank {

PrefixSum::PrefixSum(const Fields& fields, qint64 size, int list, gpu::Bindings arrays)
    : m_groups(gpu::groupsFor(size, kScannedPerGroup)),
      m_arrays(gpu::with(std::move(arrays), {{"countsSize", fields.constants(int(size), list)}})),
      m_totals(fields.kernel("sort/scan_totals", m_arrays)),
      m_write(fields.kernel("sort/scan_write", m_arrays))
{
}

void PrefixSum::record(gpu::Frame& frame) const
{
    frame.dispatch(m_totals, m_groups - 1); // no group needs the last one's total
    frame.dispatch(m_write, m_groups);
}

} // namespace meniscus::tank
