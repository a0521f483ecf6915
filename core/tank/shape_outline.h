// A shape as a few lines.
#pragma once

#include "core/tank/shape.h"

#include <vector>

namespace meniscus::tank {

/// A mesh gives the box around it, and a prism a loop round each face.
std::vector<std::vector<glm::dvec3>> outlineOf(const Shape& shape);

} // namespace meniscus::tank
