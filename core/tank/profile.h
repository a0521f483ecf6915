// The cross-section of a prism: a simple polygon, which need not be convex.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cmath>
#include <vector>

namespace meniscus::tank {

/// The kernels try every edge for each distance.
constexpr size_t kMostProfileCorners = 64;

/// Places are in metres from the middle of the rectangle round it.
class Profile
{
public:
    /// The part of the plane that counts. An edge that lies beyond one of its sides is no surface, and the
    /// inside goes on through it. So the way out of a beach never leads through the floor.
    struct Window
    {
        glm::dvec2 min{-HUGE_VAL};
        glm::dvec2 max{HUGE_VAL};

        bool hides(const glm::dvec2& from, const glm::dvec2& to) const;
    };

    /// In either winding. A corner that repeats the one before it is dropped. Throws unless they make a
    /// simple polygon.
    explicit Profile(std::vector<glm::dvec2> corners);

    /// Anticlockwise.
    const std::vector<glm::dvec2>& corners() const { return m_corners; }
    /// Of the rectangle round the corners as they were given.
    const glm::dvec2& middle() const { return m_middle; }
    const glm::dvec2& halfSize() const { return m_halfSize; }
    double area() const;
    bool isConvex() const;
    /// Whether only its place tells it from another.
    bool hasFormOf(const Profile& other) const;

    /// The direction in which the distance to it grows, and as z that distance, which is negative inside.
    glm::dvec3 wayOut(const glm::dvec2& point, const Window& window) const;
    /// The length of its outline that has another face within `thickness` behind it, as a plate's has.
    double thinLength(double thickness, const Window& window) const;
    /// Anticlockwise triangles of corners() that cover it.
    std::vector<glm::uvec3> triangles() const;

private:
    const glm::dvec2& after(size_t corner) const { return m_corners[(corner + 1) % m_corners.size()]; }

    std::vector<glm::dvec2> m_corners;
    glm::dvec2 m_middle{0};
    glm::dvec2 m_halfSize{0};
};

} // namespace meniscus::tank
