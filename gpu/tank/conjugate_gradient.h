// Solves the pressure matrix for one right-hand side. Its scalars and its test for convergence stay on the
// GPU, so iterations that are recorded past convergence do nothing, and their number never changes the
// result.
#pragma once

#include "gpu/tank/multigrid.h"

namespace meniscus::tank {

class ConjugateGradient
{
public:
    struct Problem
    {
        QByteArray rhs;
        QByteArray solution;
        const Multigrid* preconditioner = nullptr;
        int fixedIterations = 0; ///< or 0, to stop as Params says
    };

    ConjugateGradient(const Fields& fields, const Problem& problem);

    /// Starts from the solution that is there.
    void start(gpu::Frame& frame) const;
    /// After start(): goes back to zero if that solution is far worse.
    void reconsiderStart(gpu::Frame& frame) const;
    void iterate(gpu::Frame& frame, int iterations) const;
    void measureTrueResidual(gpu::Frame& frame) const;

private:
    void run(gpu::Frame& frame, const gpu::Kernel& kernel) const;

    const Fields& m_fields;
    const Multigrid* m_preconditioner;
    gpu::Bindings m_vectors;
    gpu::Kernel m_start = m_fields.kernel("pressure/cg_start", m_vectors);
    gpu::Kernel m_coldStart = m_fields.kernel("pressure/cg_cold_start", m_vectors);
    gpu::Kernel m_direction = m_fields.kernel("pressure/cg_direction", m_vectors);
    gpu::Kernel m_update = m_fields.kernel("pressure/cg_update", m_vectors);
    gpu::Kernel m_trueResidual = m_fields.kernel("pressure/true_residual", m_vectors);
};

} // namespace meniscus::tank
