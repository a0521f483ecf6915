// A body's surface, and what follows from it alone: its bulk, and the lift of still water on it.
#pragma once

#include "core/tank/bodies/free_body.h"
#include "core/tank/bodies/sphere_tree.h"

namespace meniscus::tank {

/// From the middle of the body's shape, along the tank's axes at the start. It is anticlockwise from outside.
struct Facet
{
    std::array<glm::dvec3, 3> corners;

    /// As a vector that points outwards.
    glm::dvec3 area() const { return glm::cross(corners[1] - corners[0], corners[2] - corners[0]) / 2.0; }
};

/// Of a body that reaches through the tank, they end at its sides and are open there.
struct Facets
{
    std::vector<Facet> solid;
    std::vector<Facet> sheets;
};

/// A round shape gets so many sides.
Facets facetsOf(const FreeBody& body, int sides = 64);

/// Of a uniform body.
struct Bulk
{
    double volume = 0;
    bool isShell = false;   ///< most of its surface is sheets, so its mass is spread over its surface
    glm::dvec3 centroid{0}; ///< from the middle of its shape
    glm::dmat3 inertia{0};  ///< about the centroid, for each kg
};

Bulk bulkOf(const FreeBody& body);

class Hull
{
public:
    /// The facets are those of the shape that the water wets.
    Hull(const Shape& shape, std::vector<Facet> facets);

    /// The force, and the moment about the shape's middle, of a pressure that is `atMiddle` there, has this
    /// gradient, and is never negative. Both are in the facets' frame.
    Six lift(double atMiddle, const glm::dvec3& gradient) const;

private:
    /// What some facets bear of a pressure of 1, and of one that grows along each axis.
    using Moments = std::array<Six, 4>;

    static void add(const Facet& facet, Moments& moments);

    SphereTree<Facet> m_tree;
    std::vector<Moments> m_moments; ///< of each node
    glm::dmat3 m_turnable;
};

} // namespace meniscus::tank
