// The stages that make a DistanceGrid. They measure in samples, from the grid's origin.
#pragma once

#include "core/mesh/distance_grid.h"
#include "core/mesh/triangle.h"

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

    /// Visits at least those within `reach` of a triangle. Halving the box skips the space round a slanted
    /// one.
    template <typename Visit>
    void forEachAround(const Triangle& triangle, double reach, const Visit& visit) const
    {
        const glm::ivec3 span = high - low;
        const int longest = span.x >= std::max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
        if (std::min({span.x, span.y, span.z}) < 0 ||
            triangle.distance(glm::dvec3(low + high) / 2.0) > reach + glm::length(glm::dvec3(span)) / 2)
            return;
        if (span[longest] <= 2 * reach + 1)
            return forEach(visit);
        SampleBox first = *this, second = *this;
        first.high[longest] = low[longest] + span[longest] / 2;
        second.low[longest] = first.high[longest] + 1;
        first.forEachAround(triangle, reach, visit);
        second.forEachAround(triangle, reach, visit);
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

/// Of the triangles that have an inside.
Crossings findCrossings(const Mesh& mesh, const DistanceGrid& grid);

/// Calls `visit` with the axis, the first sample and the crossings of each line that has some.
void forEachLine(const Crossings& crossings, const DistanceGrid& grid,
                 const std::function<void(int, const glm::ivec3&, std::span<const Crossing>)>& visit);

/// 1 for each sample that the mesh surrounds in at least four of the six directions, else 0.
std::vector<uint8_t> findInside(const Crossings& crossings, const DistanceGrid& grid);

/// Sets each value to the unsigned distance, or to `kExactSamples` if that is less.
void measureNearSurface(const Mesh& mesh, DistanceGrid& grid);

/// Signs those values, and extends them to the whole grid.
void extendDistances(const std::vector<uint8_t>& inside, bool hasThinParts, DistanceGrid& grid);

/// The area of the plates that are thinner than `thickness`, and of the faces that have no inside behind
/// them.
double areaOfThinParts(const Crossings& crossings, const std::vector<uint8_t>& inside, bool isOpen,
                       double thickness, const DistanceGrid& grid);

} // namespace meniscus
