#include "core/tank/thin_shapes.h"

#include "core/mesh/distance_grid.h"
#include "core/mesh/walls.h"
#include "core/tank/prism.h"
#include "core/tank/shape_surface.h"
#include "core/tank/tank_setup.h"

namespace meniscus::tank {
namespace {

glm::dvec3 inWallUnits(const Shape& shape, const glm::dvec3& point)
{
    return shape.meshCenter + (point - shape.center) * shape.turn / shape.meshScale;
}

} // namespace

std::shared_ptr<const Walls> wallsOfPlate(const Shape& shape, const Profile::Window& window,
                                          const Setup& setup)
{
    const double cellSize = setup.settings.cellSize;
    const glm::dvec3 half = shape.halfSize;
    const int thin = half.y <= std::min(half.x, half.z) ? 1 : half.x <= half.z ? 0 : 2;
    const bool isPlate =
        2 * half[thin] < kThinCells * cellSize &&
        std::min(half[(thin + 1) % 3], half[(thin + 2) % 3]) > std::max(half[thin], 0.5 * cellSize);
    const bool isFlat = shape.kind == Shape::Kind::Box || (shape.kind == Shape::Kind::Cylinder && thin == 1);
    if (shape.profile ? !hasThinParts(shape, window, setup.extent().z, cellSize) : !isPlate || !isFlat)
        return nullptr;
    return std::make_shared<const Walls>(surfaceOf(shape, sidesFor(shape, cellSize)), cellSize,
                                         -half - cellSize, half + cellSize);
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
