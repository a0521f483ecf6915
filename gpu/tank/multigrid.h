// The preconditioner: one V-cycle of aggregation multigrid, from "blackResidual" to "blackPreconditioned".
#pragma once

#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Multigrid
{
public:
    explicit Multigrid(const Fields& fields);

    /// Makes the coarser levels' matrices from the finest.
    void coarsen(gpu::Frame& frame) const;

    void cycle(gpu::Frame& frame) const;

private:
    /// A coarse level that is too large for one workgroup.
    struct Level
    {
        int number;
        gpu::Kernel down;
        gpu::Kernel up;
    };

    const Fields& m_fields;
    std::vector<gpu::Kernel> m_coarsen;
    std::vector<Level> m_levels;
    gpu::Kernel m_finestDown = m_fields.kernel("pressure/reduced/down");
    gpu::Kernel m_finestUp =
        m_fields.kernel("pressure/reduced/up", {{"fixedIterations", m_fields.constants(0)}});
    gpu::Kernel m_coarsenSmall = m_fields.kernel("pressure/coarsen_small");
    gpu::Kernel m_cycleSmall = m_fields.kernel("pressure/cycle_small");
};

} // namespace meniscus::tank
