// The preconditioner: one V-cycle of aggregation multigrid, from "residual" to "preconditioned".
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
    /// A level that is too large for one workgroup.
    struct Level
    {
        gpu::Kernel makeCoarser;
        gpu::Kernel down;
        gpu::Kernel up;
    };

    const Fields& m_fields;
    std::vector<Level> m_levels;
    gpu::Kernel m_coarsenSmall = m_fields.kernel("pressure/coarsen_small");
    gpu::Kernel m_cycleSmall = m_fields.kernel("pressure/cycle_small");
};

} // namespace meniscus::tank
