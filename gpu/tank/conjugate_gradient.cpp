#include "gpu/tank/conjugate_gradient.h"

namespace meniscus::tank {

ConjugateGradient::ConjugateGradient(const Fields& fields, const Problem& problem)
    : m_fields(fields),
      m_problem(problem),
      m_vectors{{"rhs", fields.buffers[problem.rhs]},
                {"solution", fields.buffers[problem.solution]},
                {"fixedIterations", fields.constants(problem.fixedIterations)}}
{
}

void ConjugateGradient::start(gpu::Frame& frame) const
{
    if (m_problem.fixedIterations == 0)
        frame.dispatch(m_firstResidual, m_fields.groupsForDot());
    frame.dispatch(m_start, m_fields.groupsForDot());
}

void ConjugateGradient::iterate(gpu::Frame& frame, int iterations) const
{
    for (int i = 0; i < iterations; ++i) {
        if (m_problem.preconditioner)
            m_problem.preconditioner->cycle(frame);
        frame.dispatch(m_direction, m_fields.groupsForDot());
        frame.dispatch(m_update, m_fields.groupsForDot());
    }
    if (m_problem.preconditioner)
        frame.dispatch(m_finishRed, m_fields.groupsForList(kLiquidBlocks));
}

void ConjugateGradient::measureTrueResidual(gpu::Frame& frame) const
{
    frame.dispatch(m_trueResidual, m_fields.groupsForDot());
}

gpu::Kernel ConjugateGradient::stage(const QString& name) const
{
    return m_fields.kernel((m_problem.preconditioner ? "pressure/reduced/" : "pressure/plain/") + name,
                           m_vectors);
}

} // namespace meniscus::tank
