#include "gpu/tank/multigrid.h"

#include "gpu/tank/sharing.h"
#include <ranges>

namespace meniscus::tank {
namespace {

/// A coarse level that is too large for one workgroup.
struct CycleLevel
{
    int number;
    gpu::Kernel down;
    gpu::Kernel up;
};

} // namespace

Multigrid::Multigrid(const Context& context, const MacGrid::Blocks& blocks, PressureMatrix& matrix)
    : m_context(context), m_matrix(matrix)
{
    for (int level = 1; level <= context.layout().firstSmallLevel; ++level)
        m_coarsen.push_back(
            context.kernel("pressure/coarsen", matrix, blocks, context.constants("level", level)));
}

void Multigrid::coarsen(gpu::Frame& frame) const
{
    for (size_t i = 0; i < m_coarsen.size(); ++i)
        frame.dispatch(m_coarsen[i], countOf(m_context.layout().levels[i + 1].blocks));
}

void Multigrid::coarsenSmallLevels(gpu::Frame& frame) const
{
    frame.dispatch(m_coarsenSmall, 1);
}

gpu::Kernel Multigrid::kernel(const QString& name, const SolveVectors& vectors,
                              const gpu::Bindings& solve) const
{
    return m_context.kernel("pressure/" + name, m_matrix, solve, blackVectorsIn(vectors),
                            coarseLevelsIn(vectors));
}

std::optional<Preconditioner::Head> Multigrid::head(const SolveVectors& vectors,
                                                    const gpu::Bindings& solve) const
{
    const auto workOf = [&](const char* name) {
        return [&context = m_context, made = kernel(name, vectors, solve)](gpu::Frame& frame) {
            frame.dispatch(made, context.groupsForDot());
        };
    };
    return Head{workOf("reduced/down"), workOf("reduced/update_down"), workOf("reduced/up")};
}

LinearOperator::Work Multigrid::work(const SolveVectors& vectors, const gpu::Bindings& solve) const
{
    std::vector<CycleLevel> levels;
    for (int level = 1; level < m_context.layout().firstSmallLevel; ++level) {
        const gpu::Bindings here = gpu::with(solve, m_context.constants("level", level));
        levels.push_back({level, kernel("cycle_down", vectors, here), kernel("cycle_up", vectors, here)});
    }
    return [&context = m_context, levels, small = kernel("cycle_small", vectors, solve)](gpu::Frame& frame) {
        for (const CycleLevel& level : levels)
            frame.dispatch(level.down, context.groupsForList(kLiquidBlocks + level.number));
        frame.dispatch(small, 1);
        for (const CycleLevel& level : levels | std::views::reverse)
            frame.dispatch(level.up, context.groupsForList(kLiquidBlocks + level.number));
    };
}

} // namespace meniscus::tank
