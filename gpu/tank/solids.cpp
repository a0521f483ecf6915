#include "gpu/tank/solids.h"

namespace meniscus::tank {

Solids::Solids(const Fields& fields, bool hasBodies) : m_fields(fields)
{
    if (hasBodies)
        m_kernels = {fields.kernel("solids/slip"), fields.kernel("solids/collide")};
}

void Solids::slip(gpu::Frame& frame) const
{
    if (!m_kernels || m_fields.params.solidCount == 0)
        return;
    frame.pass("solids");
    frame.dispatch(m_kernels->slip, m_fields.groupsForList(kNearBlocks));
}

void Solids::collide(gpu::Frame& frame) const
{
    if (!m_kernels)
        return;
    frame.pass("solids");
    frame.dispatch(m_kernels->collide, gpu::groupsFor(m_fields.state.particleCount, kGroupSize));
}

void Solids::cutCells(gpu::Frame& frame) const
{
    frame.dispatch(m_cut, m_fields.params.cutBlocks.w);
}

} // namespace meniscus::tank
