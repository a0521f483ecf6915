#include "core/tank/bodies/skin.h"

#include "core/angles.h"
#include "core/mesh/distance_grid.h"
#include "core/tank/bodies/skin_edges.h"
#include "core/tank/prism.h"

#include <numbers>

namespace meniscus::tank {
namespace {

using Edge = Skin::Edge;

/// Of a box or a cylinder, in its own frame.
glm::dvec4 wayOutOfBlock(const Shape& shape, const glm::dvec3& own)
{
    glm::dmat3 outwards(1);
    for (int axis = 0; axis < 3; ++axis)
        outwards[axis] *= std::copysign(1.0, own[axis]);
    glm::dvec3 beyond = glm::abs(own) - shape.halfSize;
    if (shape.kind == Shape::Kind::Cylinder) {
        const double fromAxis = std::sqrt(own.x * own.x + own.z * own.z);
        outwards[0] = fromAxis > 0 ? glm::dvec3(own.x, 0, own.z) / fromAxis : outwards[0];
        beyond = {fromAxis - shape.halfSize.x, beyond.y, -HUGE_VAL};
    }
    const int most = beyond.x >= std::max(beyond.y, beyond.z) ? 0 : beyond.y >= beyond.z ? 1 : 2;
    const double apart = glm::length(glm::max(beyond, 0.0));
    return apart > 0 ? glm::dvec4(outwards * glm::max(beyond, 0.0) / apart, apart)
                     : glm::dvec4(outwards[most], beyond[most]);
}

glm::dvec4 wayOutOf(const Shape& shape, const glm::dvec3& point)
{
    if (!shape.distances && shape.kind != Shape::Kind::Sphere) {
        const glm::dvec3 own = (point - shape.center) * shape.turn;
        const glm::dvec4 way = shape.profile ? wayOutOfPrism(shape, own) : wayOutOfBlock(shape, own);
        return {shape.turn * glm::dvec3(way), way.w};
    }
    const double apart = signedDistance(shape, point);
    glm::dvec3 slope = point - shape.center;
    for (int axis = 0; axis < 3 && shape.distances; ++axis) {
        const double nudge = 2e-3 * shape.distances->spacing * shape.meshScale;
        slope[axis] = signedDistance(shape, point + glm::dmat3(nudge)[axis]) - apart;
    }
    return {slope == glm::dvec3(0) ? glm::dvec3(0, 1, 0) : glm::normalize(slope), apart};
}

glm::dvec3 along(const std::array<glm::dvec3, 2>& ends, double share)
{
    return glm::mix(ends[0], ends[1], share);
}

std::optional<Edge> partInTank(const Edge& edge, double width)
{
    const double start = edge.inner[0].z, run = edge.inner[1].z - start;
    if (width == 0 || run == 0)
        return width == 0 || (start >= 0 && start <= width) ? std::optional(edge) : std::nullopt;
    // Not quite to the sides, where an obstacle may end.
    const double one = (0.25 * width - start) / run, other = (0.75 * width - start) / run;
    const double from = std::max(std::min(one, other), 0.0), to = std::min(std::max(one, other), 1.0);
    if (from > to)
        return {};
    return Edge{{along(edge.corners, from), along(edge.corners, to)},
                {along(edge.inner, from), along(edge.inner, to)}};
}

/// Where the ground is nearest to a line, between a share at which it nears and one at which it recedes.
double nearestShare(const std::array<glm::dvec3, 2>& ends, const Ground& ground, double from, double to)
{
    for (int round = 0; round < 12; ++round) {
        const double middle = (from + to) / 2;
        (glm::dot(glm::dvec3(ground.wayOut(along(ends, middle))), ends[1] - ends[0]) < 0 ? from : to) =
            middle;
    }
    return (from + to) / 2;
}

/// Gives its ends, where it lies flat on the ground, and where it crosses a ridge.
void touchWithEdge(const Edge& edge, double thickness, const Ground& ground, std::vector<Touch>& touches)
{
    constexpr double kFlatSlope = 0.02;
    const double length = glm::distance(edge.inner[0], edge.inner[1]);
    const double inset = glm::distance(edge.inner[0], edge.corners[0]) + thickness;
    const glm::dvec3 onwards = length > 0 ? (edge.inner[1] - edge.inner[0]) / length : glm::dvec3(0);
    // The inner line is askew where the two corners differ in sharpness.
    const glm::dvec3 run = edge.corners[1] - edge.corners[0];
    const auto add = [&](double share, const glm::dvec4& way, bool isBetween) {
        const glm::dvec3 point = along(edge.corners, share), out(way);
        const glm::dvec3 across =
            isBetween ? out - run * glm::dot(out, run) / std::max(glm::dot(run, run), 1e-300) : out;
        const double gap =
            way.w + std::min(glm::dot(out, point - along(edge.inner, share)), way.w < 0 ? 0 : inset);
        if (gap - thickness < ground.reach && glm::length(across) > 0.1)
            touches.push_back({point, glm::normalize(across), gap - thickness});
    };
    const std::array ends{ground.wayOut(edge.inner[0]), ground.wayOut(edge.inner[1])};
    add(0, ends[0], false);
    add(1, ends[1], false);
    if (ground.form == Ground::Form::Flat || (ends[0].w + ends[1].w - length) / 2 > ground.reach + inset)
        return;
    double lastSlope = glm::dot(glm::dvec3(ends[0]), onwards);
    const bool isOnOneFace = glm::dot(glm::dvec3(ends[0]), glm::dvec3(ends[1])) > 1 - 1e-9;
    if (ground.form == Ground::Form::Convex &&
        (isOnOneFace || lastSlope > kFlatSlope || glm::dot(glm::dvec3(ends[1]), onwards) < -kFlatSlope))
        return;
    const int pieces =
        int(std::clamp(length / (2 * inset), 1.0, ground.form == Ground::Form::Any ? 24.0 : 4.0));
    for (int i = 1; i <= pieces; ++i) {
        const double share = double(i) / pieces;
        const glm::dvec4 way = i < pieces ? ground.wayOut(along(edge.inner, share)) : ends[1];
        const double slope = glm::dot(glm::dvec3(way), onwards);
        if (i < pieces && std::abs(slope) < kFlatSlope)
            add(share, way, true);
        if (lastSlope < -1e-9 && slope > -1e-9 && way.w - length / pieces < ground.reach + inset) {
            const double nearest = nearestShare(edge.inner, ground, share - 1.0 / pieces, share);
            add(nearest, ground.wayOut(along(edge.inner, nearest)), true);
        }
        lastSlope = slope;
    }
}

/// A mesh's distances are exact only near it. So a way out that was found `depth` further from it is tried
/// there. Nothing if it meets no face.
std::optional<glm::dvec3> outOfFace(const glm::dvec3& from, const glm::dvec3& rough, double depth,
                                    const Ground& ground)
{
    const glm::dvec3 out = ground.wayOut(from - depth * rough);
    return glm::dot(out, glm::dvec3(ground.wayOut(from - depth * out))) > 0.999 ? std::optional(out)
                                                                                : std::nullopt;
}

void touchWithSphere(const Shape& sphere, double inset, const Ground& ground, std::vector<Touch>& touches)
{
    const double radius = sphere.halfSize.x;
    const auto add = [&](const glm::dvec3& out, double gap) {
        if (gap < ground.reach)
            touches.push_back({sphere.center - radius * out, out, gap});
    };
    const glm::dvec4 nearest = ground.wayOut(sphere.center);
    if (ground.form != Ground::Form::Any || nearest.w < 0)
        return add(nearest, nearest.w - radius);
    const auto addAlong = [&](const glm::dvec3& out) {
        add(out, ground.wayOut(sphere.center - (radius - inset) * out).w - inset);
    };
    const glm::dvec3 first = outOfFace(sphere.center, nearest, radius - inset, ground).value_or(nearest);
    addAlong(first);
    // In a groove it has other faces beside the nearest. Each shows on its own side of the middle.
    for (int i = 0; i < 27 && nearest.w < std::numbers::sqrt2 * (radius + ground.reach); ++i) {
        const glm::dvec3 side = glm::dvec3(glm::ivec3(i % 3, i / 3 % 3, i / 9) - 1);
        const glm::dvec3 rough = ground.wayOut(sphere.center + 0.4 * radius * side);
        if (glm::dot(rough, first) < 0.95)
            if (const auto out = outOfFace(sphere.center, rough, radius - inset, ground))
                addAlong(*out);
    }
}

/// Its side that faces the ground, and its rims from there on. So it rolls smoothly.
template <typename Visit>
void forEdgesOfCylinder(const Shape& cylinder, double inset, const Ground& ground, const Visit& visit)
{
    constexpr int kRimPieces = 16;
    const glm::dvec3 axis = cylinder.turn[1], half = cylinder.halfSize.y * axis;
    std::array middle{cylinder.center - half, cylinder.center + half};
    middle = partInTank({middle, middle}, ground.throughWidth).value_or(Edge{middle, middle}).inner;
    const glm::dvec3 nearest =
        along(middle, ground.form == Ground::Form::Flat ? 0 : nearestShare(middle, ground, 0, 1));
    glm::dvec3 out = ground.wayOut(nearest);
    if (ground.form == Ground::Form::Any)
        out = outOfFace(nearest, out, cylinder.halfSize.x - inset, ground).value_or(out);
    glm::dvec3 facing = axis * glm::dot(out, axis) - out;
    facing = glm::length(facing) > 0.02 ? glm::normalize(facing) : cylinder.turn[0];

    const auto onRim = [&](double end, const glm::dvec3& way, double within) {
        return cylinder.center + end * (half - within * axis) + (cylinder.halfSize.x - within) * way;
    };
    visit(Edge{{onRim(-1, facing, 0), onRim(1, facing, 0)},
               {onRim(-1, facing, inset), onRim(1, facing, inset)}});
    const double angle = kFullTurn / kRimPieces;
    for (int i = 0; i < kRimPieces; ++i) {
        const glm::dvec3 last =
            std::exchange(facing, std::cos(angle) * facing + std::sin(angle) * glm::cross(axis, facing));
        for (const double end : {-1.0, 1.0})
            visit(Edge{{onRim(end, last, 0), onRim(end, facing, 0)},
                       {onRim(end, last, inset), onRim(end, facing, inset)}});
    }
}

} // namespace

double leastGap(const Shape& first, const Shape& second)
{
    double least = -HUGE_VAL;
    const auto tryWay = [&](const glm::dvec3& way) {
        least = std::max(least, std::abs(glm::dot(way, first.center - second.center)) -
                                    reachAlong(first, way) - reachAlong(second, way));
    };
    if (first.center != second.center)
        tryWay(glm::normalize(first.center - second.center));
    for (const auto& [own, other] : {std::pair(&first, &second), std::pair(&second, &first)})
        if (!own->mesh)
            tryWay(wayOutOf(*own, other->center));
    return least;
}

Ground groundOf(const Shape& shape, double reach)
{
    return {[&shape](const glm::dvec3& point) { return wayOutOf(shape, point); },
            mayBeConcave(shape) ? Ground::Form::Any : Ground::Form::Convex, reach};
}

Skin::Skin(const Shape& shape, double cellSize)
    : m_inset(
          std::min(0.2 * std::min({shape.halfSize.x, shape.halfSize.y, shape.halfSize.z}), 0.5 * cellSize)),
      m_thickness(shape.mesh && shape.mesh->sheetTriangles > 0 ? 0.02 * cellSize : 0),
      m_edges(edgesOf(shape, m_inset, cellSize))
{
}

void Skin::findTouches(const Shape& shape, const Ground& ground, std::vector<Touch>& touches) const
{
    if (shape.kind == Shape::Kind::Sphere)
        return touchWithSphere(shape, m_inset, ground, touches);
    // A convex ground lies behind each of its tangent planes. The last that was found often rules an edge
    // out.
    std::array<glm::dvec4, 2> planes{};
    const auto planeAt = [&](const glm::dvec3& point) {
        const glm::dvec4 way = ground.wayOut(point);
        return glm::dvec4(glm::dvec3(way), way.w - glm::dot(glm::dvec3(way), point));
    };
    const auto isClearOf = [&](const Edge& edge, const glm::dvec4& plane) {
        return std::min(glm::dot(plane, glm::dvec4(edge.corners[0], 1)),
                        glm::dot(plane, glm::dvec4(edge.corners[1], 1))) > ground.reach + m_thickness;
    };
    if (ground.form != Ground::Form::Any)
        planes[0] = planeAt(shape.center);
    const auto tryEdge = [&](const Edge& edge) {
        if (ground.form != Ground::Form::Any && (isClearOf(edge, planes[0]) || isClearOf(edge, planes[1])))
            return;
        if (ground.form == Ground::Form::Convex) {
            planes[1] = planeAt(along(edge.inner, 0.5));
            if (isClearOf(edge, planes[1]))
                return;
        }
        if (const std::optional<Edge> part = partInTank(edge, ground.throughWidth))
            touchWithEdge(*part, m_thickness, ground, touches);
    };
    if (shape.kind == Shape::Kind::Cylinder)
        forEdgesOfCylinder(shape, m_inset, ground, tryEdge);
    const auto placed = [&](const glm::dvec3& own) { return shape.center + shape.turn * own; };
    // Beyond its samples, a mesh's distance may be this many times too long.
    const double slack = ground.form == Ground::Form::Any ? std::numbers::sqrt2 : 1;
    m_edges.search(
        [&](size_t index) {
            const auto& node = m_edges.nodes()[index];
            return ground.wayOut(placed(node.center)).w < slack * (node.radius + m_thickness + ground.reach);
        },
        [&](const Edge& edge) {
            tryEdge({{placed(edge.corners[0]), placed(edge.corners[1])},
                     {placed(edge.inner[0]), placed(edge.inner[1])}});
        });
}

} // namespace meniscus::tank
