#include "core/tank/bodies/hull.h"

#include "core/mesh/contour.h"
#include "core/mesh/distance_grid.h"
#include "core/mesh/triangle.h"
#include "core/tank/shape_surface.h"

#include <ranges>

namespace meniscus::tank {
namespace {

/// Calls `keep` with the triangles of the part where offset + slope · x is positive.
template <typename Keep>
void clip(const Facet& facet, double offset, const glm::dvec3& slope, const Keep& keep)
{
    std::array<glm::dvec3, 4> outline{};
    int count = 0;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 &from = facet.corners[i], &to = facet.corners[(i + 1) % 3];
        const double start = offset + glm::dot(slope, from), end = offset + glm::dot(slope, to);
        if (start > 0)
            outline[count++] = from;
        if ((start > 0) != (end > 0))
            outline[count++] = glm::mix(from, to, start / (start - end));
    }
    for (int i = 2; i < count; ++i)
        keep(Facet{{outline[0], outline[i - 1], outline[i]}});
}

/// The outside of a mesh whose parts overlap, in its shape's own frame. Their triangles would count the
/// overlap twice. Nothing for any other mesh.
std::optional<Mesh> unionOfParts(const Shape& shape)
{
    constexpr double kCellsAlong = 48;
    constexpr double kSamplingLoss = 0.02;
    if (!shape.mesh || shape.mesh->parts < 2 || shape.mesh->sheetTriangles > 0)
        return {};
    const Mesh& mesh = *shape.mesh;
    const auto grid = distanceGrid(shape.mesh, glm::distance(mesh.min, mesh.max) / kCellsAlong,
                                   ThinParts::Keep, mesh.min, mesh.max);
    if (grid->walls)
        return {};
    Lattice lattice;
    for (int axis = 0; axis < 3; ++axis)
        for (int i = 0; i < grid->size[axis]; ++i)
            lattice.planes[axis].push_back(
                float((grid->origin[axis] + i * grid->spacing - shape.meshCenter[axis]) * shape.meshScale));
    for (const float distance : grid->values)
        lattice.inside.push_back(distance < 0);
    lattice.crossing = [&](const glm::ivec3& in, const glm::ivec3& out) {
        return grid->values[grid->index(in)] /
               (grid->values[grid->index(in)] - grid->values[grid->index(out)]);
    };
    Mesh outside = contour(lattice);
    double volume = 0;
    for (size_t i = 0; i < outside.triangles.size(); ++i) {
        const auto [a, b, c] = cornersFrom(glm::dvec3(0), outside, i);
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    if (volume > (1 - kSamplingLoss) * mesh.volume * std::pow(shape.meshScale, 3))
        return {};
    return outside;
}

/// Calls `add` with points and weights that integrate a cubic over the facet, for an area of 1.
template <typename Add>
void integrate(const Facet& facet, const Add& add)
{
    const glm::dvec3 middle = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
    add(middle, -27.0 / 48);
    for (const glm::dvec3& corner : facet.corners)
        add(glm::mix(middle, corner, 0.4), 25.0 / 48);
}

} // namespace

Facets facetsOf(const FreeBody& body, int sides)
{
    const Shape& shape = body.shape;
    const std::optional<Mesh> united = unionOfParts(shape);
    const Mesh mesh = united ? *united : surfaceOf(shape, sides);
    Facets facets;
    const auto add = [&](Facet facet, std::vector<Facet>& list) {
        for (glm::dvec3& corner : facet.corners)
            corner = shape.turn * corner;
        if (body.throughWidth == 0)
            return list.push_back(facet);
        clip(facet, shape.center.z, {0, 0, 1}, [&](const Facet& part) {
            clip(part, body.throughWidth - shape.center.z, {0, 0, -1},
                 [&](const Facet& between) { list.push_back(between); });
        });
    };
    for (size_t i = 0; i < mesh.triangles.size(); ++i)
        add({cornersFrom(glm::dvec3(0), mesh, i)},
            i + mesh.sheetTriangles < mesh.triangles.size() ? facets.solid : facets.sheets);
    for (const auto& [a, b, c] : mesh.lids)
        add({{a, b, c}}, facets.solid);
    return facets;
}

Bulk bulkOf(const FreeBody& body)
{
    const Facets facets = facetsOf(body, 48);
    double amount = 0;
    glm::dvec3 first(0);
    glm::dmat3 second(0);
    // By Gauss's theorem, with fields along x, which need no faces at the tank's z sides.
    for (const Facet& facet : facets.solid) {
        integrate(facet, [&, across = facet.area().x](const glm::dvec3& point, double weight) {
            const double column = weight * across * point.x;
            const glm::dvec3 middle(point.x / 2, point.y, point.z);
            amount += column;
            first += column * middle;
            second += column * glm::outerProduct(middle, middle);
            second[0][0] += column * point.x * point.x / 12;
        });
    }
    const auto areaOf = [](const std::vector<Facet>& list) {
        double area = 0;
        for (const Facet& facet : list)
            area += glm::length(facet.area());
        return area;
    };
    Bulk bulk{.volume = std::max(amount, 0.0), .isShell = areaOf(facets.sheets) > areaOf(facets.solid)};
    if (bulk.isShell) {
        std::tie(amount, first, second) = std::tuple(0.0, glm::dvec3(0), glm::dmat3(0));
        for (const Facet& facet :
             std::array{std::span(facets.sheets), std::span(facets.solid)} | std::views::join) {
            integrate(facet, [&, area = glm::length(facet.area())](const glm::dvec3& point, double weight) {
                amount += weight * area;
                first += weight * area * point;
                second += weight * area * glm::outerProduct(point, point);
            });
        }
    }
    if (amount > 0) {
        bulk.centroid = first / amount;
        const glm::dmat3 spread = second / amount - glm::outerProduct(bulk.centroid, bulk.centroid);
        bulk.inertia = glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread;
    }
    return bulk;
}

Hull::Hull(const Shape& shape, std::vector<Facet> facets)
    : m_tree(std::move(facets)), m_moments(m_tree.nodes().size()), m_turnable(turnableOf(shape))
{
    const auto& nodes = m_tree.nodes();
    for (size_t i = nodes.size(); i-- > 0;) {
        for (const Facet& facet :
             nodes[i].next == i + 1 ? m_tree.itemsOf(nodes[i]) : std::span<const Facet>())
            add(facet, m_moments[i]);
        for (size_t child = i + 1; child < nodes[i].next; child = nodes[child].next)
            for (int term = 0; term < 4; ++term)
                m_moments[i][term] += m_moments[child][term];
    }
}

void Hull::add(const Facet& facet, Moments& moments)
{
    const glm::dvec3 inwards = -facet.area() / 3.0;
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3 point = (facet.corners[i] + facet.corners[(i + 1) % 3]) / 2.0;
        const Six unit = actingAt(point, inwards);
        moments[3] += unit;
        for (int axis = 0; axis < 3; ++axis)
            moments[axis] += point[axis] * unit;
    }
}

Six Hull::lift(double atMiddle, const glm::dvec3& gradient) const
{
    Six sum;
    const double slope = glm::length(gradient);
    const auto press = [&](const Facet& wet) {
        // The pressure's integral over it, and that of the pressure times the place.
        double whole = 0;
        glm::dvec3 first(0), corners(0);
        for (const glm::dvec3& corner : wet.corners) {
            const double pressure = atMiddle + glm::dot(gradient, corner);
            whole += pressure;
            first += pressure * corner;
            corners += corner;
        }
        const glm::dvec3 inwards = -wet.area();
        sum += {whole / 3 * inwards, glm::cross((first + whole * corners) / 12.0, inwards)};
    };
    m_tree.search(
        [&](size_t index) {
            const auto& node = m_tree.nodes()[index];
            const double pressure = atMiddle + glm::dot(gradient, node.center);
            for (int term = 0; term < 4 && pressure >= slope * node.radius; ++term)
                sum += (term < 3 ? gradient[term] : atMiddle) * m_moments[index][term];
            return std::abs(pressure) < slope * node.radius;
        },
        [&](const Facet& facet) { clip(facet, atMiddle, gradient, press); });
    return {sum.linear, m_turnable * sum.angular};
}

} // namespace meniscus::tank
