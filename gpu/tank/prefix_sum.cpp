#include "gpu/tank/prefix_sum.h"

namespace meniscus::tank {

PrefixSum::PrefixSum(const Context& context, qint64 size, int list, const Arrays& arrays)
    : m_groups(gpu::groupsFor(size, kScannedPerGroup)),
      m_arrays(gpu::with(context.constants("countsSize", int(size), list),
                         {{"counts", arrays.counts},
                          {"starts", arrays.starts},
                          {"listed", arrays.listed},
                          {"groupTotals", context.device.cleared(m_groups * qint64(sizeof(uvec2)))}})),
      m_totals(context.kernel("sort/scan_totals", m_arrays)),
      m_write(context.kernel("sort/scan_write", m_arrays))
{
}

void PrefixSum::record(gpu::Frame& frame) const
{
    frame.dispatch(m_totals, m_groups - 1); // no group needs the last one's total
    frame.dispatch(m_write, m_groups);
}

} // namespace meniscus::tank
