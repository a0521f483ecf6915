// How a mesh's triangles join up.
#pragma once

#include "core/mesh/mesh.h"

#include <span>

namespace meniscus {

/// One side of one triangle.
struct HalfEdge
{
    unsigned low, high; ///< its vertices
    unsigned triangle;
    bool rises; ///< the triangle runs from `low` to `high`
};

/// Sorted, so that those of one edge are neighbours.
std::vector<HalfEdge> halfEdges(const Mesh& mesh);

/// Calls `visit` for each edge, with the span of its half-edges.
template <typename Visit>
void forEachEdge(const std::vector<HalfEdge>& halves, const Visit& visit)
{
    for (auto first = halves.begin(), last = first; first != halves.end(); first = last) {
        while (last != halves.end() && last->low == first->low && last->high == first->high)
            ++last;
        visit(std::span(first, last));
    }
}

/// Merges equal vertices, and those on open edges that differ only by rounding. Drops unused vertices, and
/// the triangles that collapse or repeat.
void weld(Mesh& mesh);

} // namespace meniscus
