#include "core/tank/thin_shapes.h"

#include "core/mesh/distance_grid.h"
#include "core/mesh/walls.h"

#include <numbers>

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

/// With the circle's area, and within a hundredth of a cell of it.
std::vector<glm::dvec2> polygonOf(double radius, double cellSize)
{
    const auto sides = int(std::clamp(20 * std::sqrt(radius / cellSize), 16.0, 1024.0));
    const double angle = 2 * std::numbers::pi / sides;
    std::vector<glm::dvec2> outline(sides);
    for (int i = 0; i < sides; ++i)
        outline[i] = radius * std::sqrt(angle / std::sin(angle)) *
                     glm::dvec2(std::sin(i * angle), std::cos(i * angle));
    return outline;
}

glm::dvec3 inWallUnits(const Shape& shape, const glm::dvec3& point)
{
    return shape.meshCenter + (point - shape.center) * shape.turn / shape.meshScale;
}

} // namespace

std::shared_ptr<const Walls> wallsOfPlate(const Shape& shape, double cellSize)
{
    const glm::dvec3 half = shape.halfSize;
    const int thin = half.y <= std::min(half.x, half.z) ? 1 : half.x <= half.z ? 0 : 2;
    const bool isPlate =
        2 * half[thin] < kThinCells * cellSize &&
        std::min(half[(thin + 1) % 3], half[(thin + 2) % 3]) > std::max(half[thin], 0.5 * cellSize);
    const bool isBox = shape.kind == Shape::Kind::Box;
    if (!isPlate || (!isBox && (shape.kind != Shape::Kind::Cylinder || thin != 1)))
        return nullptr;
    const std::vector<glm::dvec2> corners{
        {half.x, half.z}, {half.x, -half.z}, {-half.x, -half.z}, {-half.x, half.z}};
    return std::make_shared<const Walls>(prismOf(isBox ? corners : polygonOf(half.x, cellSize), half.y),
                                         cellSize, -half - cellSize, half + cellSize);
}

bool crossesWall(const Shape& shape, const glm::dvec3& from, const glm::dvec3& to)
{
    return shape.walls->firstCrossed(inWallUnits(shape, from), inWallUnits(shape, to)) != nullptr;
}

bool isNearWall(const Shape& shape, const glm::dvec3& point, double reach)
{
    return shape.walls->distance(inWallUnits(shape, point), reach / shape.meshScale) <
           reach / shape.meshScale;
}

} // namespace meniscus::tank
