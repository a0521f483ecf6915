#include "core/tank/shape_surface.h"

#include "core/angles.h"
#include "core/mesh/triangle.h"
#include "core/tank/prism.h"

namespace meniscus::tank {
namespace {

/// From -halfHeight to halfHeight along y. The outline runs from +z towards +x.
Mesh prismOf(const std::vector<glm::dvec2>& outline, double halfHeight)
{
    Mesh mesh;
    const auto count = unsigned(outline.size());
    for (unsigned i = 0; i < count; ++i) {
        for (const double y : {-halfHeight, halfHeight})
            mesh.vertices.emplace_back(outline[i].x, y, outline[i].y);
        const unsigned own = 2 * i, next = 2 * ((i + 1) % count);
        mesh.triangles.insert(mesh.triangles.end(), {{own, next, next + 1}, {own, next + 1, own + 1}});
    }
    // Strips across the ends, as the triangles of a fan would all share the bins at its tip.
    for (unsigned low = 0, high = count - 1; high - low > 1; (low + high) % 2 == 0 ? --high : ++low) {
        const unsigned next = (low + high) % 2 == 0 ? high - 1 : low + 1;
        mesh.triangles.insert(mesh.triangles.end(),
                              {{2 * low + 1, 2 * next + 1, 2 * high + 1}, {2 * low, 2 * high, 2 * next}});
    }
    return mesh;
}

/// With the circle's area.
std::vector<glm::dvec2> polygonOf(double radius, int sides)
{
    const double angle = kFullTurn / sides;
    std::vector<glm::dvec2> outline(sides);
    for (int i = 0; i < sides; ++i)
        outline[i] = radius * std::sqrt(angle / std::sin(angle)) *
                     glm::dvec2(std::sin(i * angle), std::cos(i * angle));
    return outline;
}

/// Its poles lie along z, so that its section in a slice is a polygon of all its sides.
Mesh globeOf(double radius, unsigned sides)
{
    Mesh mesh;
    const unsigned rings = sides / 2 - 1, pole = rings * sides;
    for (unsigned ring = 0; ring < rings; ++ring) {
        const double fromPole = (ring + 1) * std::numbers::pi / (rings + 1);
        for (unsigned i = 0; i < sides; ++i) {
            const double round = i * kFullTurn / sides;
            mesh.vertices.emplace_back(std::sin(fromPole) * glm::dvec2(std::cos(round), std::sin(round)),
                                       std::cos(fromPole));
            const unsigned own = ring * sides + i, next = ring * sides + (i + 1) % sides;
            mesh.triangles.emplace_back(ring == 0 ? pole : own - sides, own, next);
            mesh.triangles.emplace_back(next, own, ring + 1 == rings ? pole + 1 : next + sides);
        }
    }
    mesh.vertices.insert(mesh.vertices.end(), {{0, 0, 1}, {0, 0, -1}});
    double volume = 0;
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const auto [a, b, c] = cornersFrom(glm::dvec3(0), mesh, i);
        volume += glm::dot(a, glm::cross(b, c)) / 6;
    }
    for (glm::vec3& vertex : mesh.vertices)
        vertex = glm::dvec3(vertex) * radius * std::cbrt(2 * kFullTurn / 3 / volume);
    return mesh;
}

Mesh inOwnFrame(const Shape& shape)
{
    Mesh mesh = *shape.mesh;
    const auto place = [&](glm::vec3& point) {
        point = (glm::dvec3(point) + (mesh.anchor - shape.meshCenter)) * shape.meshScale;
    };
    std::ranges::for_each(mesh.vertices, place);
    for (std::array<glm::vec3, 3>& lid : mesh.lids)
        std::ranges::for_each(lid, place);
    mesh.anchor = glm::dvec3(0);
    mesh.volume *= std::pow(shape.meshScale, 3);
    return mesh;
}

} // namespace

int sidesFor(const Shape& shape, double cellSize)
{
    return int(std::clamp(20 * std::sqrt(shape.halfSize.x / cellSize), 16.0, 1024.0));
}

Mesh surfaceOf(const Shape& shape, int sides)
{
    const glm::dvec3 half = shape.halfSize;
    const std::vector<glm::dvec2> corners{
        {half.x, half.z}, {half.x, -half.z}, {-half.x, -half.z}, {-half.x, half.z}};
    Mesh mesh = shape.mesh      ? inOwnFrame(shape)
                : shape.profile ? surfaceOfPrism(shape)
                : shape.kind == Shape::Kind::Sphere
                    ? globeOf(half.x, sides)
                    : prismOf(shape.kind == Shape::Kind::Box ? corners : polygonOf(half.x, sides), half.y);
    mesh.min = -half;
    mesh.max = half;
    return mesh;
}

} // namespace meniscus::tank
