// The stages that walls, obstacles and drains add to a substep. Each does nothing in a tank that doesn't need
// it.
//
// Reads:  the bodies, the particles' old places, and the grid's blocks and water.
// Writes: the cut cells, the moved particles, the flow on faces in solids, and the impulses of collisions.
#pragma once

#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"
#include <optional>

namespace meniscus::tank {

class Solids
{
public:
    Solids(const Context& context, Particles& particles, MacGrid& grid, CutCells& cells, Reactions& reactions,
           bool hasBodies);

    /// Takes the bodies for the next frame.
    void load(const std::vector<Body>& bodies) const;

    /// After the gather: keeps the particles out of the solids, and drains them.
    void collide(gpu::Frame& frame) const;

    /// After the collisions: finds the solids near each block, where any has moved.
    void list(gpu::Frame& frame) const;

    /// Once those blocks have pages: describes the solids to the grid, where they have moved.
    void cutCells(gpu::Frame& frame) const;

    /// After the projection: lets the water slip along the solids.
    void slip(gpu::Frame& frame) const;

private:
    struct BodyKernels
    {
        gpu::Kernel cut;
        gpu::Kernel slip;
        gpu::Kernel collide;
    };

    struct WallKernels
    {
        gpu::Kernel sight;
        gpu::Kernel fold;
        gpu::Kernel join;
    };

    const Context& m_context;
    gpu::Buffer m_bodies;
    gpu::Kernel m_list;
    std::optional<BodyKernels> m_kernels;
    std::optional<WallKernels> m_walls;
};

} // namespace meniscus::tank
