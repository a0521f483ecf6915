// The geometry of a shape that is a profile drawn out along its own z.
#pragma once

#include "core/mesh/mesh.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// In the prism's own frame: the direction in which the distance to it grows, and as w that distance.
glm::dvec4 wayOutOfPrism(const Shape& prism, const glm::dvec3& own);

/// The tank's sides that its profile lies on or reaches through, as it stands now.
Profile::Window windowOfTank(const Shape& prism, const glm::dvec3& tankSize, double cellSize);

/// Whether water could stand on both sides of a part of it that is too thin for the grid. The toe of a beach
/// is no such part, as the window hides its underside.
bool hasThinParts(const Shape& prism, const Profile::Window& window, double tankWidth, double cellSize);

/// In its own frame.
Mesh surfaceOfPrism(const Shape& prism);

/// A closed loop round each of its faces, in the tank.
std::vector<std::vector<glm::dvec3>> facesOfPrism(const Shape& prism);

} // namespace meniscus::tank
