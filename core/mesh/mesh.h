// A triangle mesh from an OBJ or STL file, repaired so that it has an inside.
#pragma once

#include <QStringList>
#include <glm/glm.hpp>

#include <array>
#include <memory>
#include <vector>

namespace meniscus {

constexpr qint64 kMaxMeshBytes = 1'000'000'000;
constexpr qint64 kMaxMeshTriangles = 5'000'000;

/// The axis that points up in the file. Z maps (x, y, z) to (x, z, −y).
enum class UpAxis { Y, Z };

/// Whether a mesh has an inside. With Auto, it has none where it is open by design, as a bowl or a pipe is.
enum class TreatAs { Auto, Solid, Sheet };

/// In the file's own units, with y up.
struct Mesh
{
    /// That the vertices are measured from. A float would round map coordinates to half a metre.
    glm::dvec3 anchor{0};
    std::vector<glm::vec3> vertices;
    std::vector<glm::uvec3> triangles;          ///< anticlockwise, seen from outside
    size_t sheetTriangles = 0;                  ///< the last so many have no inside
    std::vector<std::array<glm::vec3, 3>> lids; ///< triangles that close the holes of the others
    glm::dvec3 min{0}, max{0};                  ///< with the anchor
    int parts = 0;
    int openEdges = 0;       ///< 0 if the mesh is watertight
    double volume = 0;       ///< the sum over its parts; means little with open edges
    QStringList assumptions; ///< sentences for the user, which name the file
};

/// Throws for a file that holds no usable mesh. Reads it again only when its size or time has changed.
std::shared_ptr<const Mesh> loadMesh(const QString& path, UpAxis up, TreatAs treatAs = TreatAs::Auto);

} // namespace meniscus
