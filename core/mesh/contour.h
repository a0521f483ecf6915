// The closed surface round the inside nodes of a lattice: marching cubes (Lorensen and Cline 1987).
#pragma once

#include "core/mesh/mesh.h"

#include <array>
#include <functional>

namespace meniscus {

struct Lattice
{
    std::array<std::vector<float>, 3> planes; ///< where the nodes lie along each axis, rising
    std::vector<bool> inside;                 ///< for each node; x runs fastest
    /// How far from an inside node to an outside neighbour the surface lies, from 0 to 1.
    std::function<float(const glm::ivec3& in, const glm::ivec3& out)> crossing;
};

/// The lattice's own sides close it. Each edge has two triangles, which run along it in opposite directions.
/// Only the mesh's vertices and triangles are filled in.
Mesh contour(const Lattice& lattice);

} // namespace meniscus
