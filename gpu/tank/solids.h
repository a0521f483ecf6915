// The stages that walls, obstacles and drains add to a substep. Each does nothing in a tank that doesn't need
// it.
#pragma once

#include "gpu/tank/fields.h"

#include <optional>

namespace meniscus::tank {

class Solids
{
public:
    Solids(const Fields& fields, bool hasBodies);

    /// After the projection: lets the water slip along the solids.
    void slip(gpu::Frame& frame) const;

    /// After the gather: keeps the particles out of the solids, and drains them.
    void collide(gpu::Frame& frame) const;

    /// Before the scatter: describes the solids to the grid, where they have moved.
    void cutCells(gpu::Frame& frame) const;

private:
    struct BodyKernels
    {
        gpu::Kernel slip;
        gpu::Kernel collide;
    };

    const Fields& m_fields;
    gpu::Kernel m_cut = m_fields.kernel("solids/cut");
    std::optional<BodyKernels> m_kernels;
};

} // namespace meniscus::tank
