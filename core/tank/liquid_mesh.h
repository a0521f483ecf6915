// The surface of the tank's liquid as a closed mesh, from the density of particles on the grid.
#pragma once

#include "core/mesh/mesh.h"
#include "core/tank/page_table.h"

#include <span>

namespace meniscus::tank {

/// `cuts` is empty in a tank without solids. The mesh is in metres.
/// Its free surface moves out by up to an eighth of a cell, to enclose the `volume` that the solver measures.
Mesh liquidMesh(const PageTable& table, double cellSize, const glm::dvec3& extent,
                std::span<const float> density, std::span<const Cut> cuts, double volume);

} // namespace meniscus::tank
