// A mesh as samples of the signed distance to its surface.
#pragma once

#include "core/mesh/mesh.h"

namespace meniscus {

/// In the mesh's own units. Distances are negative inside, and exact within `kExactSamples` of the surface.
/// Further away they fall short of the distance to the surface within the grid, by under two samples.
struct DistanceGrid
{
    static constexpr int kExactSamples = 3;
    static constexpr double kMaxSamples = 8e6;

    glm::dvec3 origin{0}; ///< where the first sample lies
    double spacing = 1;
    glm::ivec3 size{0};
    std::vector<float> values; ///< x fastest

    size_t index(const glm::ivec3& sample) const
    {
        return sample.x + size.x * (sample.y + size_t(size.y) * sample.z);
    }

    /// Trilinear. Beyond the grid, the distance to the grid is added.
    double at(const glm::dvec3& point) const;
};

/// The thickness that lets no water through, in the solver's cells.
constexpr double kWatertightCells = 1.75;

/// Samples the part of the mesh near a region, every half `cell` or as finely as `kMaxSamples` allow.
/// With `thicken`, sheets and thin plates grow to `kWatertightCells`. Recent grids are remembered.
std::shared_ptr<const DistanceGrid> distanceGrid(const std::shared_ptr<const Mesh>& mesh, double cell,
                                                 bool thicken, const glm::dvec3& regionMin,
                                                 const glm::dvec3& regionMax);

} // namespace meniscus
