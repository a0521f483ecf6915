// The grid's part of a substep: it makes the flow incompressible, and keeps the water's volume.
//
// Reads:  the near blocks, the scattered velocity and raw density, and the cut cells.
// Writes: the rest of the grid's flow and water, its pressures, the holes of drains, and the coupling.
//         It also works in buffers that the particles lend it.
#pragma once

#include "gpu/tank/multigrid.h"
#include "gpu/tank/pockets.h"
#include "gpu/tank/prefix_sum.h"
#include "gpu/tank/sharing.h"
#include "gpu/tank/tension.h"

#include <optional>

namespace meniscus::tank {

class Projection
{
public:
    struct Scratch
    {
        Scratch(Memory& memory, const Particles& particles);

        PressureMatrix matrix;
        SolveVectors vectors;
        SolveVectors volumeVectors;
        gpu::Buffer convergence; ///< the pressure's right-hand side
        gpu::Buffer blockHasLiquid;
        gpu::Buffer blockStarts;
    };

    Projection(const Context& context, Memory& memory, const Particles& particles, MacGrid& grid,
               const CutCells& cells, Coupling& coupling, Solver solver);
    Q_DISABLE_COPY_MOVE(Projection)

    void chooseSolver(Solver solver);

    /// Of the solves at the start, the first has no past, and each other has the one before it.
    void choosePast(gpu::Frame& frame, bool isFirst) const;

    /// Finds the liquid cells, the forces that vary from place to place, and which air is trapped.
    void findContents(gpu::Frame& frame) const;

    /// Once that air has its pages: finds its pockets, and the surface's tension.
    void findSurfaceForces(gpu::Frame& frame);

    /// Adds the forces, applies the walls, and measures divergence and crowding.
    void setUpEquations(gpu::Frame& frame) const;

    /// Finds the pressure, and if `correctsVolume` the shift of positions that evens out the density. It goes
    /// on from where it was while the pressure is pending.
    void solve(gpu::Frame& frame, bool correctsVolume);

    ConjugateGradient& pressure() { return *m_pressure; }
    const ConjugateGradient& pressure() const { return *m_pressure; }

    void subtractGradients(gpu::Frame& frame) const;

    const Scratch& scratch() const { return m_scratch; }

private:
    const Context& m_context;
    MacGrid& m_grid;
    qint64 m_bodyCount;
    Scratch m_scratch;
    gpu::Bindings m_fields;
    std::optional<gpu::Kernel> m_findHoles;
    gpu::Kernel m_settle = m_context.kernel("surface/settle", m_fields);
    gpu::Kernel m_localForces = m_context.kernel("pressure/local_forces", m_fields);
    gpu::Kernel m_beachForces = m_context.kernel("pressure/beach_forces", m_fields);
    gpu::Kernel m_equations;
    Pockets m_pockets;
    Tension m_tension;
    PrefixSum m_liquidBlocks;
    gpu::Kernel m_plan = m_context.kernel("pressure/reduced/plan", m_scratch.matrix);
    Multigrid m_multigrid{m_context, m_grid.blocks, m_scratch.matrix};
    ConjugateGradient m_volume;
    std::unique_ptr<ConjugateGradient> m_pressure;
    gpu::Kernel m_project = m_context.kernel("pressure/project", m_fields, edgeCellsIn(m_scratch.vectors));
    gpu::Kernel m_projectEdges =
        m_context.kernel("pressure/project_edges", m_fields, edgeCellsIn(m_scratch.vectors));
};

} // namespace meniscus::tank
