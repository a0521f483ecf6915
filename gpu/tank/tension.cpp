#include "gpu/tank/tension.h"

#include "gpu/tank/sharing.h"

namespace meniscus::tank {
namespace {

/// Twice along each axis.
constexpr int kSmoothings = 6;

} // namespace

Tension::Tension(const Context& context, const MacGrid& grid, const CutCells& cells)
    : m_context(context),
      m_buffers(
          context.bind(grid.blocks, grid.flow, grid.water, cells, named("smoothed", smoothedSurfaceIn(grid))))
{
}

void Tension::record(gpu::Frame& frame)
{
    if (m_context.params().tension == 0)
        return;
    if (m_kernels.empty()) {
        for (int turn = 0; turn <= kSmoothings; ++turn)
            m_kernels.push_back(m_context.kernel("tension/smooth", m_buffers,
                                                 m_context.constants("turn", turn, kSmoothings)));
        m_kernels.push_back(m_context.kernel("tension/curvature", m_buffers));
        for (const int turn : {0, 1})
            m_kernels.push_back(
                m_context.kernel("tension/even", m_buffers, m_context.constants("turn", turn)));
    }
    frame.pass("tension");
    for (const gpu::Kernel& kernel : m_kernels)
        frame.dispatch(kernel, m_context.groupsForNearCells());
}

} // namespace meniscus::tank
