#include "gpu/tank/conjugate_gradient.h"

namespace meniscus::tank {

ConjugateGradient::ConjugateGradient(const Fields& fields, const Problem& problem)
    : m_fields(fields),
      m_preconditioner(problem.preconditioner),
      m_vectors{{"rhs", fields.buffers[problem.rhs]},
                {"solution", fields.buffers[problem.solution]},
                {"preconditioned", fields.buffers[m_preconditioner ? "preconditioned" : "residual"]},
                {"mode", fields.constants(problem.fixedIterations, m_preconditioner != nullptr)}}
{
}

void ConjugateGradient::start(gpu::Frame& frame) const
{
    run(frame, m_start);
}

void ConjugateGradient::reconsiderStart(gpu::Frame& frame) const
{
    run(frame, m_coldStart);
}

void ConjugateGradient::iterate(gpu::Frame& frame, int iterations) const
{
    for (int i = 0; i < iterations; ++i) {
        if (m_preconditioner)
            m_preconditioner->cycle(frame);
        run(frame, m_direction);
        run(frame, m_update);
    }
}

void ConjugateGradient::measureTrueResidual(gpu::Frame& frame) const
{
    run(frame, m_trueResidual);
}

void ConjugateGradient::run(gpu::Frame& frame, const gpu::Kernel& kernel) const
{
    frame.dispatch(kernel, m_fields.groupsForList(kLiquidBlocks));
}

} // namespace meniscus::tank
