// Obstacles that the grid has as walls without thickness.
#pragma once

#include "core/tank/shape.h"

namespace meniscus::tank {

struct Setup;

/// Null unless the shape is a box or a disc that is thinner than `kThinCells`, and over a cell wide, or a
/// prism with such a part. What of a prism lies outside the window doesn't count.
std::shared_ptr<const Walls> wallsOfPlate(const Shape& shape, const Profile::Window& window,
                                          const Setup& setup);

/// Whether the straight way between two points passes through one of the shape's walls, which it must have.
bool crossesWall(const Shape& shape, const glm::dvec3& from, const glm::dvec3& to);

/// Whether one of them is within `reach` of a point.
bool isNearWall(const Shape& shape, const glm::dvec3& point, double reach);

} // namespace meniscus::tank
