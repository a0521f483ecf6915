#include "gpu/tank/conjugate_gradient.h"

namespace meniscus::tank {
namespace {

/// Bounds the size of a command buffer.
constexpr int kMaxIterationsInFrame = 500;

void run(const LinearOperator::Work& work, gpu::Frame& frame)
{
    if (work)
        work(frame);
}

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
    m_up = head ? head->up : nullptr;
    m_update = head ? head->update : matrix.work(Update, vectors, solve);
    m_finish = matrix.work(Finish, vectors, solve);
    m_trueResidual = matrix.work(TrueResidual, vectors, solve);
    if (preconditioner)
        m_precondition = preconditioner->work(vectors, solve);
}

int ConjugateGradient::planIterations(gpu::Frame& frame)
{
    if (m_fixedIterations > 0)
        return m_fixedIterations;
    m_read = &frame.read(m_scalars);
    const int done = isPending() ? m_last.iterations : 0;
    const int guess = isPending() ? done / 2 + 2 : m_last.iterations + m_last.iterations / 16 + 1;
    const int most = m_mostIterations > 0 ? m_mostIterations : m_context.params().maxIterations;
    return std::min({guess, most - done, kMaxIterationsInFrame});
}

void ConjugateGradient::recordStep(gpu::Frame& frame, int iteration) const
{
    run(m_up, frame);
    if (iteration + 1 == m_fixedIterations)
        return;
    run(m_direction, frame);
    run(m_update, frame);
}

void ConjugateGradient::record(gpu::Frame& frame)
{
    if (!isPending()) {
        if (m_fixedIterations == 0)
            run(m_firstResidual, frame);
        run(m_start, frame);
        run(m_afterStart, frame);
    }
    for (int i = 0, iterations = planIterations(frame); i < iterations; ++i) {
        run(m_precondition, frame);
        recordStep(frame, i);
    }
    run(m_finish, frame);
}

void ConjugateGradient::recordWith(gpu::Frame& frame, ConjugateGradient& fixed,
                                   const std::function<void()>& alsoFirst)
{
    const auto lane = [&frame](const LinearOperator::Work& work) { return [&] { run(work, frame); }; };
    // Its start and its finish wait for a pending solve, so they must not run while this one decides on that.
    if (!isPending()) {
        frame.sideBySide({lane(m_firstResidual), lane(fixed.m_start), alsoFirst});
        frame.sideBySide({lane(m_start), lane(fixed.m_afterStart)});
        run(m_afterStart, frame);
    }
    const int iterations = planIterations(frame), halves = isPending() ? 0 : 2 * fixed.m_fixedIterations;
    const auto recordHalf = [&](int half) {
        if (half < halves && half % 2 == 0)
            run(fixed.m_precondition, frame);
        else if (half < halves)
            fixed.recordStep(frame, half / 2);
    };
    for (int i = 0; i < iterations; ++i) {
        frame.sideBySide({lane(m_precondition), [&] { recordHalf(i); }});
        recordStep(frame, i);
    }
    for (int half = iterations; half < halves; ++half)
        recordHalf(half);
    frame.sideBySide({lane(m_finish), lane(fixed.m_finish)});
}

void ConjugateGradient::forget()
{
    m_last = {};
    m_context.device.upload(m_scalars, gpu::bytesOf(m_last));
}

} // namespace meniscus::tank
