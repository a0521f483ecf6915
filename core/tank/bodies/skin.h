// Finds where one shape touches another, or nearly does: its corners and edges are tried against the other's
// distances. So shapes need not be convex.
#pragma once

#include "core/tank/bodies/sphere_tree.h"
#include "core/tank/shape.h"

#include <functional>

namespace meniscus::tank {

struct Touch
{
    glm::dvec3 point;
    glm::dvec3 normal; ///< out of what is touched
    double gap;        ///< m; negative where they overlap
};

/// What is touched.
struct Ground
{
    enum class Form { Flat, Convex, Any };

    /// The way out of it, and as w the distance to it.
    std::function<glm::dvec4(const glm::dvec3&)> wayOut;
    Form form;
    double reach;            ///< wider gaps are of no interest
    double throughWidth = 0; ///< if not 0, nor is what lies outside this much of z
};

/// No more than the gap between two shapes, and quick to find.
double leastGap(const Shape& first, const Shape& second);

/// The shape must outlive it.
Ground groundOf(const Shape& shape, double reach);

class Skin
{
public:
    /// The ground is asked at the inner points. At the corners themselves, two cubes that stand one on the
    /// other could not tell their tops from their sides.
    struct Edge
    {
        std::array<glm::dvec3, 2> corners;
        std::array<glm::dvec3, 2> inner;
    };

    Skin(const Shape& shape, double cellSize);

    /// `shape` is the skin's own, in any pose.
    void findTouches(const Shape& shape, const Ground& ground, std::vector<Touch>& touches) const;

private:
    double m_inset;
    double m_thickness = 0; ///< that a sheet is given, or it could not tell another one's sides apart
    SphereTree<Edge> m_edges;
};

} // namespace meniscus::tank
