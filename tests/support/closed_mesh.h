// Measures of a mesh that should be closed, worked out from its triangles alone.
#pragma once

#include "core/mesh/mesh.h"

#include <map>

namespace meniscus::test {

/// How many edges are not run along exactly once in each direction.
inline int unpairedEdges(const Mesh& mesh)
{
    std::map<std::pair<uint, uint>, int> uses;
    for (const glm::uvec3& triangle : mesh.triangles)
        for (int i = 0; i < 3; ++i)
            ++uses[{triangle[i], triangle[(i + 1) % 3]}];
    int count = 0;
    for (const auto& [edge, times] : uses)
        count += times != 1 || edge.first == edge.second || !uses.contains({edge.second, edge.first});
    return count;
}

/// By the divergence theorem. It is negative if the mesh faces inwards.
inline double enclosedVolume(const Mesh& mesh)
{
    double volume = 0;
    for (const glm::uvec3& t : mesh.triangles)
        volume +=
            glm::determinant(glm::dmat3(mesh.vertices[t.x], mesh.vertices[t.y], mesh.vertices[t.z])) / 6;
    return volume;
}

} // namespace meniscus::test
