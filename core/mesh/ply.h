// Writes a mesh as PLY, which Blender and ParaView open.
#pragma once

#include "core/mesh/mesh.h"

namespace meniscus {

/// Binary and little-endian, for a mesh in metres.
QByteArray formatPly(const Mesh& mesh);

} // namespace meniscus
