// The triangles of any shape.
#pragma once

#include "core/mesh/mesh.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// In the shape's own frame, in metres. A round one has its true volume, and `sides` sides round its axis.
Mesh surfaceOf(const Shape& shape, int sides = 64);

/// So many bring a round shape's triangles within a hundredth of a cell of it.
int sidesFor(const Shape& shape, double cellSize);

} // namespace meniscus::tank
