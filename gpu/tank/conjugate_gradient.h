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
        /// With one, it solves the reduced system of shaders/tank/pressure/reduced.
        const Multigrid* preconditioner = nullptr;
        /// Or 0, to stop as Params says. A solve of a fixed length starts from zero, and needs a
        /// preconditioner.
        int fixedIterations = 0;
    };

    ConjugateGradient(const Fields& fields, const Problem& problem);

    /// Starts from the solution that is there, or from zero if that is far better.
    void start(gpu::Frame& frame) const;
    /// The solution is whole afterwards, unless the solve is still pending.
    void iterate(gpu::Frame& frame, int iterations) const;
    void measureTrueResidual(gpu::Frame& frame) const;

private:
    gpu::Kernel stage(const QString& name) const;

    const Fields& m_fields;
    const Problem m_problem;
    gpu::Bindings m_vectors;
    gpu::Kernel m_firstResidual = m_fields.kernel("pressure/first_residual", m_vectors);
    gpu::Kernel m_start = stage("start");
    gpu::Kernel m_direction = stage("direction");
    gpu::Kernel m_update = stage("update");
    gpu::Kernel m_finishRed = m_fields.kernel("pressure/reduced/finish", m_vectors);
    gpu::Kernel m_trueResidual = m_fields.kernel("pressure/true_residual", m_vectors);
};

} // namespace meniscus::tank
