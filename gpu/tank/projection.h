// The grid's part of a substep: it makes the flow incompressible, and keeps the water's volume.
#pragma once

#include "gpu/tank/conjugate_gradient.h"
#include "gpu/tank/prefix_sum.h"

namespace meniscus::tank {

class Projection
{
public:
    Projection(const Fields& fields, Solver solver);
    Q_DISABLE_COPY_MOVE(Projection)

    /// Of the solves at the start, the first has no past, and each other has the one before it.
    void choosePast(gpu::Frame& frame, bool isFirst) const;

    /// Finds the liquid cells, adds the forces, applies the walls, and measures divergence and crowding.
    void setUpEquations(gpu::Frame& frame) const;

    /// Finds the shift of positions that evens out the density.
    void correctVolume(gpu::Frame& frame) const;

    /// Records about as many iterations as the last solve took. If the solve is still pending after the
    /// frame, call it again in the next.
    void solvePressure(gpu::Frame& frame) const;

    void subtractGradients(gpu::Frame& frame) const;

    void measureTrueResidual(gpu::Frame& frame) const { m_pressure.measureTrueResidual(frame); }

private:
    const Fields& m_fields;
    gpu::Kernel m_settle = m_fields.kernel("surface/settle");
    gpu::Kernel m_localForces = m_fields.kernel("pressure/local_forces");
    gpu::Kernel m_equations = m_fields.kernel("pressure/equations");
    PrefixSum m_liquidBlocks;
    Multigrid m_multigrid{m_fields};
    ConjugateGradient m_volume;
    ConjugateGradient m_pressure;
    gpu::Kernel m_project = m_fields.kernel("pressure/project");
};

} // namespace meniscus::tank
