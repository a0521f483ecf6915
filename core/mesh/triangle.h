// The geometry of one triangle.
#pragma once

#include "core/mesh/mesh.h"

#include <numbers>

namespace meniscus {

inline std::array<glm::dvec3, 3> cornersFrom(const glm::dvec3& origin, const Mesh& mesh, size_t triangle)
{
    const auto corner = [&](int i) {
        return glm::dvec3(mesh.vertices[mesh.triangles[triangle][i]]) - origin;
    };
    return {corner(0), corner(1), corner(2)};
}

/// Its share of the generalized winding number at the origin, by its solid angle (Van Oosterom and Strackee
/// 1983).
inline double windingOf(const std::array<glm::dvec3, 3>& corners)
{
    const auto& [a, b, c] = corners;
    const double la = glm::length(a), lb = glm::length(b), lc = glm::length(c);
    return std::atan2(glm::dot(a, glm::cross(b, c)),
                      la * lb * lc + glm::dot(a, b) * lc + glm::dot(b, c) * la + glm::dot(c, a) * lb) /
           (2 * std::numbers::pi);
}

struct Triangle
{
    explicit Triangle(const std::array<glm::dvec3, 3>& ofCorners)
        : corners(ofCorners),
          normal(glm::cross(corners[1] - corners[0], corners[2] - corners[0])),
          area(glm::length(normal) / 2)
    {
        if (area > 0)
            normal /= 2 * area;
    }

    glm::dvec3 centre() const { return (corners[0] + corners[1] + corners[2]) / 3.0; }
    glm::dvec3 min() const { return glm::min(corners[0], glm::min(corners[1], corners[2])); }
    glm::dvec3 max() const { return glm::max(corners[0], glm::max(corners[1], corners[2])); }
    double heightOf(const glm::dvec3& point) const { return glm::dot(point - corners[0], normal); }

    double distance(const glm::dvec3& point) const
    {
        double toEdges = INFINITY;
        for (int side = 0; side < 3; ++side) {
            const glm::dvec3 edge = corners[(side + 1) % 3] - corners[side], from = point - corners[side];
            if (glm::dot(glm::cross(edge, from), normal) > 0)
                continue;
            const glm::dvec3 gap =
                from - edge * glm::clamp(glm::dot(from, edge) / glm::dot(edge, edge), 0.0, 1.0);
            toEdges = std::min(toEdges, glm::dot(gap, gap));
        }
        return std::isinf(toEdges) ? std::abs(heightOf(point)) : std::sqrt(toEdges);
    }

    std::array<glm::dvec3, 3> corners;
    glm::dvec3 normal; ///< zero if it has no area
    double area;
};

} // namespace meniscus
