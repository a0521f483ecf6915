#include "core/tank/shape_outline.h"

#include "core/angles.h"
#include "core/tank/prism.h"

#include <cmath>

namespace meniscus::tank {
namespace {

using Polyline = std::vector<glm::dvec3>;

Polyline unitRing(int axis, double height)
{
    constexpr int kSides = 40;
    Polyline points(kSides + 1, glm::dvec3(height));
    for (int i = 0; i <= kSides; ++i) {
        points[i][(axis + 1) % 3] = std::cos(kFullTurn * i / kSides);
        points[i][(axis + 2) % 3] = std::sin(kFullTurn * i / kSides);
    }
    return points;
}

/// Of the form that spans from -1 to 1.
std::vector<Polyline> unitOutline(Shape::Kind kind)
{
    if (kind == Shape::Kind::Sphere)
        return {unitRing(0, 0), unitRing(1, 0), unitRing(2, 0)};
    std::vector<Polyline> lines;
    if (kind == Shape::Kind::Cylinder) {
        lines = {unitRing(1, -1), unitRing(1, 1)};
        for (const double side : {-1.0, 1.0}) {
            lines.push_back({{side, -1, 0}, {side, 1, 0}});
            lines.push_back({{0, -1, side}, {0, 1, side}});
        }
        return lines;
    }
    for (int edge = 0; edge < 12; ++edge) {
        const int axis = edge / 4;
        glm::dvec3 from(-1);
        from[(axis + 1) % 3] = edge & 1 ? 1 : -1;
        from[(axis + 2) % 3] = edge & 2 ? 1 : -1;
        glm::dvec3 to = from;
        to[axis] = 1;
        lines.push_back({from, to});
    }
    return lines;
}

} // namespace

std::vector<Polyline> outlineOf(const Shape& shape)
{
    if (shape.profile)
        return facesOfPrism(shape);
    std::vector<Polyline> lines = unitOutline(shape.kind);
    for (Polyline& line : lines)
        for (glm::dvec3& point : line)
            point = shape.center + shape.turn * (point * shape.halfSize);
    return lines;
}

} // namespace meniscus::tank
