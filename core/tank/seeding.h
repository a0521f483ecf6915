// Works out where the starting particles go, a cell at a time. A kernel then makes the particles.
#pragma once

#include "core/tank/tank_setup.h"
#include "shaders/tank/layout.h"

namespace meniscus::tank {

/// The same points in every cell, from 0 to 1. That makes the density of resting water exactly uniform.
/// They are a rank-1 lattice: each has its own coordinate along every axis, so a surface can lie at any of
/// `count` heights in a cell, and any count works.
std::vector<glm::dvec3> cellLattice(int count);

/// The points of a cell that is full. Where the count is a cube they are a regular grid, which its mirror
/// images continue evenly; those of cellLattice() come in close pairs, and would show as streaks.
std::vector<glm::dvec3> fullCellLattice(int count);

struct Seeding
{
    std::vector<SeedCell> cells;
    /// From a cell's corner: a full cell's lattice, and then the particles of the cells at the water's edge.
    std::vector<vec3> points;
    quint32 particleCount = 0;
    float topSpeed = 0; ///< m/s
};

/// Fills the union of the liquid shapes, outside the solids, to the nearest particle. Where they overlap, the
/// first gives the velocity. Throws for one that is too thin to get any particle.
Seeding seedLiquid(const Setup& setup);

/// Its count of particles alone, in a small part of the time.
quint32 countSeeds(const Setup& setup);

} // namespace meniscus::tank
