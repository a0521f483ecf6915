// The preconditioner of the reduced pressure matrix: one V-cycle of aggregation multigrid.
#pragma once

#include "gpu/tank/fields.h"
#include "gpu/tank/pressure_matrix.h"

namespace meniscus::tank {

class Multigrid : public Preconditioner
{
public:
    /// The context must outlive it, and the work that it gives.
    Multigrid(const Context& context, const MacGrid::Blocks& blocks, PressureMatrix& matrix);

    /// Writes the coarser levels of the matrix from the finest, down to the first small one.
    void coarsen(gpu::Frame& frame) const;
    /// The rest. It may run beside the first step of a solve.
    void coarsenSmallLevels(gpu::Frame& frame) const;

    LinearOperator::Work work(const SolveVectors& vectors, const gpu::Bindings& solve) const override;
    std::optional<Head> head(const SolveVectors& vectors, const gpu::Bindings& solve) const override;

private:
    gpu::Kernel kernel(const QString& name, const SolveVectors& vectors, const gpu::Bindings& solve) const;

    const Context& m_context;
    const PressureMatrix& m_matrix;
    std::vector<gpu::Kernel> m_coarsen;
    gpu::Kernel m_coarsenSmall = m_context.kernel("pressure/coarsen_small", m_matrix);
};

} // namespace meniscus::tank
