// A mesh as samples of the signed distance to its surface.
#pragma once

#include "core/mesh/mesh.h"

namespace meniscus {

class Walls;

/// In the mesh's own units. Distances are negative inside, and exact within `kExactSamples` of the surface.
/// Further away they fall short of the distance to the surface within the grid, by under two samples.
struct DistanceGrid
{
    static constexpr int kExactSamples = 3;
    static constexpr double kMaxSamples = 8e6;

    glm::dvec3 origin{0}; ///< where the first sample lies
    double spacing = 1;
    glm::ivec3 size{0};
    std::vector<float> values;          ///< x fastest
    std::shared_ptr<const Walls> walls; ///< of a mesh that has thin parts, which the samples may miss

    size_t index(const glm::ivec3& sample) const
    {
        return sample.x + size.x * (sample.y + size_t(size.y) * sample.z);
    }

    /// Trilinear, but exact beside walls. Beyond the grid, the distance to the grid is added.
    double at(const glm::dvec3& point) const;
    bool covers(const Mesh& mesh) const;
};

/// Through a solid that is thinner than this many cells, the solver's cells on its two sides would meet.
constexpr double kThinCells = 1.75;

/// What becomes of a mesh that has sheets, or plates under `kThinCells`.
enum class ThinParts {
    Keep,  ///< it gets walls
    Swell, ///< it grows by half a cell or less, so that its samples have all of it
};

/// Samples the part of the mesh near a region, every half or third of a `cell`, or as finely as `kMaxSamples`
/// allow. Recent grids are remembered.
std::shared_ptr<const DistanceGrid> distanceGrid(const std::shared_ptr<const Mesh>& mesh, double cell,
                                                 ThinParts thinParts, const glm::dvec3& regionMin,
                                                 const glm::dvec3& regionMax);

} // namespace meniscus
