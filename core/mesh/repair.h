// Gives a mesh an inside, whatever state its file was in.
#pragma once

#include "core/mesh/mesh.h"

namespace meniscus {

/// Welds the mesh, turns its triangles outwards and measures it. Each assumption that it adds is a sentence
/// without its subject, the file.
void repair(Mesh& mesh);

} // namespace meniscus
