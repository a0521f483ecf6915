#include "gpu/tank/conjugate_gradient.h"

namespace meniscus::tank {
namespace {

/// Bounds the size of a command buffer.
constexpr int kMaxIterationsInFrame = 500;

} // namespace

SolveVectors::SolveVectors(Memory& memory, qint64 cellBytes,
                           const std::optional<std::pair<gpu::Buffer, gpu::Buffer>>& lent)
    : residual(memory.perCellOfAllLevels(cellBytes)),
      preconditioned(memory.perCellOfAllLevels(cellBytes)),
      direction(lent ? lent->first : memory.perCell(cellBytes)),
      image(lent ? lent->second : memory.perCell(cellBytes)),
      groupSums(memory.take(2 * kWord * kMostDotGroups))
{
}

ConjugateGradient::ConjugateGradient(const Context& context, const LinearOperator& matrix,
                                     const Preconditioner* preconditioner, const SolveVectors& vectors,
                                     const Problem& problem)
    : m_context(context),
      m_fixedIterations(problem.fixedIterations),
      m_mostIterations(problem.mostIterations),
      m_scalars(context.device.cleared(sizeof(Solve)))
{
    const gpu::Bindings solve = gpu::with(context.constants("fixedIterations", m_fixedIterations),
                                          {{"solve", m_scalars},
                                           {"rhs", problem.rhs},
                                           {"solution", problem.solution},
                                           {"residual", vectors.residual},
                                           {"preconditioned", vectors.preconditioned},
                                           {"direction", vectors.direction},
                                           {"directionImage", vectors.image},
                                           {"groupSums", vectors.groupSums}});
    using enum LinearOperator::Step;
    m_firstResidual = matrix.work(FirstResidual, vectors, solve);
    m_start = matrix.work(Start, vectors, solve);
    m_direction = matrix.work(Direction, vectors, solve);
    const auto head = preconditioner ? preconditioner->head(vectors, solve) : std::nullopt;
    m_afterStart = head ? head->afterStart : nullptr;
    m_update = head ? head->update : matrix.work(Update, vectors, solve);
    m_finish = matrix.work(Finish, vectors, solve);
    m_trueResidual = matrix.work(TrueResidual, vectors, solve);
    if (preconditioner)
        m_precondition = preconditioner->work(vectors, solve);
}

std::vector<ConjugateGradient::Stage> ConjugateGradient::stages(gpu::Frame& frame)
{
    const int done = isPending() ? m_last.iterations : 0;
    const int guess = isPending() ? done / 2 + 2 : m_last.iterations + m_last.iterations / 16 + 1;
    int iterations = m_fixedIterations;
    if (m_fixedIterations == 0) {
        const int most = m_mostIterations > 0 ? m_mostIterations : m_context.params().maxIterations;
        iterations = std::min({guess, most - done, kMaxIterationsInFrame});
        m_read = &frame.read(m_scalars);
    }
    std::vector<Stage> all;
    if (!isPending() && m_fixedIterations == 0)
        all = {Stage(m_firstResidual), Stage(m_start), Stage(m_afterStart)};
    else if (!isPending())
        all = {Stage(m_start), Stage(), Stage(m_afterStart)};
    for (int i = 0; i < iterations; ++i)
        all.insert(all.end(), {Stage(m_precondition), Stage(m_direction), Stage(m_update)});
    return all;
}

void ConjugateGradient::record(gpu::Frame& frame)
{
    for (const Stage& stage : stages(frame))
        stage.record(frame);
    finish(frame);
}

void ConjugateGradient::forget()
{
    m_last = {};
    m_context.device.upload(m_scalars, gpu::bytesOf(m_last));
}

void ConjugateGradient::finish(gpu::Frame& frame) const
{
    Stage(m_finish).record(frame);
}

} // namespace meniscus::tank
