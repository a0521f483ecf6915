// Every case in which one buffer serves two ends, each with the reason why they never meet.
#pragma once

#include "gpu/tank/conjugate_gradient.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

/// The velocities at the end of a step, once they are asked for. From the scatter to the next gather, the
/// moved particles are of no use.
inline gpu::Buffer presentVelocitiesIn(const Particles& particles)
{
    return particles.velocities().moved;
}

/// Each particle's rank in its tile. From the gather to the scatter, the old velocities are of no use.
inline gpu::Buffer ranksIn(const Particles& particles)
{
    return particles.velocities().sorted;
}

/// From the collisions to the scatter, the grid's velocities, its kicks and its raw densities are of no use.
inline gpu::Bindings scatterSumsIn(const MacGrid& grid)
{
    return {{"momentumSums", grid.flow.velocity},
            {"weightSums", grid.flow.kick},
            {"densitySums", grid.water.rawDensity}};
}

/// The sets of air cells, and after them the cells that touch a pocket. From the gather to the projection,
/// the drift is of no use, and where there is no velocity it never is.
inline gpu::Buffer airSetsIn(const MacGrid& grid)
{
    return grid.flow.drift;
}

/// The smoothed surface. The same holds for the kicks, and the projection writes all of them afresh.
inline gpu::Buffer smoothedSurfaceIn(const MacGrid& grid)
{
    return grid.flow.kick;
}

/// What the viscous solve adds to the pressure. The projection reads it just before it writes that field.
inline gpu::Buffer viscousPressureIn(const MacGrid& grid)
{
    return grid.pressures.felt;
}

/// The pressure's direction and its image. From the scatter to the next gather, the moved positions and the
/// order are of no use. The image is read outside the liquid too, so it takes the order, whose words are
/// finite floats.
inline std::pair<gpu::Buffer, gpu::Buffer> directionIn(const Particles& particles)
{
    return {particles.positions().moved, particles.order};
}

/// The cells whose faces the projection leaves for last. Once a solve is done, its direction is of no use.
inline gpu::Bindings edgeCellsIn(const SolveVectors& vectors)
{
    return {{"edgeCells", vectors.direction}};
}

/// On a large grid, where the solves for volume and for pressure follow each other.
inline SolveVectors volumeVectorsIn(const SolveVectors& ofPressure)
{
    return ofPressure;
}

/// The right-hand side of the solve for volume. A solve that starts from zero never stores a whole residual.
inline gpu::Buffer crowdingIn(const SolveVectors& vectors)
{
    return vectors.residual;
}

/// The reduced system's vectors are half as long, so `direction` holds its image too, and `image` has room
/// for two residuals.
inline gpu::Bindings blackVectorsIn(const SolveVectors& vectors)
{
    return {{"blackResidual", vectors.image}, {"blackPreconditioned", vectors.preconditioned}};
}

/// The multigrid's coarse levels lie after the finest, in the same two buffers.
inline gpu::Bindings coarseLevelsIn(const SolveVectors& vectors)
{
    return {{"coarseResidual", vectors.residual}, {"coarseCorrection", vectors.preconditioned}};
}

} // namespace meniscus::tank
