// Finds the droplets that are near each other through a grid, without comparing every pair.
#pragma once

#include "core/glass/droplet.h"

namespace meniscus::glass {

struct Neighbours
{
    std::vector<std::pair<int, int>> pairs; ///< indices, each pair once
    qint64 comparisons = 0;
};

/// The pairs that are nearer than `reach` times the sum of their radii, in a picture of this extent.
Neighbours findNeighbours(const std::vector<Droplet>& droplets, double reach, glm::dvec2 extent);

} // namespace meniscus::glass
