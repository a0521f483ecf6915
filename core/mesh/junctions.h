// Where parts of a mesh touch, so that more than two triangles share an edge.
#pragma once

#include "core/mesh/topology.h"

namespace meniscus {

/// The surfaces that reach from one junction or rim to the next.
struct Patches
{
    Patches(const Mesh& mesh, const std::vector<HalfEdge>& halves);

    std::vector<unsigned> of;   ///< for each triangle, the first of its patch
    std::vector<bool> isClosed; ///< by that: it has an inside without any other patch
};

/// Makes the parts that touch one solid, whichever way each faces: it drops the walls between them, and turns
/// the rest outwards. The triangles of each patch must face alike. Returns whether there were such walls or
/// turns.
bool uniteTouchingParts(Mesh& mesh);

} // namespace meniscus
