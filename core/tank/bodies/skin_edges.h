// The edges that a box or a mesh touches other shapes with.
#pragma once

#include "core/tank/bodies/skin.h"

namespace meniscus::tank {

/// In the shape's own frame. A round shape has none that stay the same. Those of a fine mesh are merged.
std::vector<Skin::Edge> edgesOf(const Shape& shape, double inset, double cellSize);

} // namespace meniscus::tank
