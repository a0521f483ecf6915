// The stages that make a DistanceGrid. They measure in samples, from the grid's origin.
#pragma once

#include "core/mesh/distance_grid.h"

#include <array>
#include <functional>
#include <span>

namespace meniscus {

/// The samples from `low` to `high`, both included.
struct SampleBox
{
    glm::ivec3 low, high;

    /// Those of the grid that lie between two points.
    static SampleBox between(const glm::dvec3& min, const glm::dvec3& max, const DistanceGrid& grid)
    {
        const glm::dvec3 size(grid.size);
        return {glm::clamp(glm::ceil(min), glm::dvec3(0), size),
                glm::clamp(glm::floor(max), glm::dvec3(-1), size - 1.0)};
    }

    template <typename Visit>
    void forEach(const Visit& visit) const
    {
        for (int z = low.z; z <= high.z; ++z)
            for (int y = low.y; y <= high.y; ++y)
                for (int x = low.x; x <= high.x; ++x)
                    visit(glm::ivec3(x, y, z));
    }
};

inline std::array<glm::dvec3, 3> cornersInGrid(const Mesh& mesh, size_t triangle, const DistanceGrid& grid)
{
    const auto corner = [&](int i) {
        return (glm::dvec3(mesh.vertices[mesh.triangles[triangle][i]]) + (mesh.anchor - grid.origin)) /
               grid.spacing;
    };
    return {corner(0), corner(1), corner(2)};
}

/// Where a line of samples passes through the surface.
struct Crossing
{
    unsigned line;    ///< the index of its first sample
    float position;   ///< along it; may lie beyond the grid
    glm::vec3 normal; ///< outwards
};

/// For the lines along each axis, sorted by line and position.
using Crossings = std::array<std::vector<Crossing>, 3>;

Crossings findCrossings(const Mesh& mesh, const DistanceGrid& grid);

/// Calls `visit` with the axis, the first sample and the crossings of each line that has some.
void forEachLine(const Crossings& crossings, const DistanceGrid& grid,
                 const std::function<void(int, const glm::ivec3&, std::span<const Crossing>)>& visit);

/// 1 for each sample that the mesh surrounds in at least four of the six directions, else 0.
std::vector<uint8_t> findInside(const Crossings& crossings, const DistanceGrid& grid);

/// Sets each value to the unsigned distance, or to `kExactSamples` if that is less.
void measureNearSurface(const Mesh& mesh, DistanceGrid& grid);

/// Signs those values, and extends them to the whole grid.
void extendDistances(const std::vector<uint8_t>& inside, DistanceGrid& grid);

/// Grows whatever is thinner than `thickness` to it, about its middle.
void thickenThinParts(const Crossings& crossings, bool isOpen, double thickness, DistanceGrid& grid);

} // namespace meniscus
