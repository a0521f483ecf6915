// The readers of mesh files. They fill only the vertices and the triangles, as the file has them.
#pragma once

#include "core/mesh/mesh.h"

#include <span>
#include <string_view>

namespace meniscus {

Mesh readObj(std::string_view text);

/// Binary or text.
Mesh readStl(std::string_view bytes);

/// Adds a face of three or more of the mesh's vertices, which may be concave, as triangles.
void addPolygon(Mesh& mesh, std::span<const unsigned> corners);

/// Throws past the limit.
void checkTriangleCount(qint64 count);

/// Removes the first word from `text`. It is empty at the end.
std::string_view takeWord(std::string_view& text);

/// Removes three numbers from `text`, or throws.
glm::vec3 takeVertex(std::string_view& text);

/// "line 12", for the character at `offset`.
QString lineAt(std::string_view text, size_t offset);

} // namespace meniscus
