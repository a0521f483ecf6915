// The readers of mesh files. They fill only the vertices and the triangles, as the file has them.
#pragma once

#include "core/error.h"
#include "core/mesh/mesh.h"

#include <span>
#include <string_view>

namespace meniscus {

/// What a file holds at least, as far as a glance can tell.
struct MeshCounts
{
    qint64 triangles = 0;
    qint64 vertices = 0;
};

/// These add to `counts` what is in a piece of a text file, which may be cut anywhere.
void countObj(std::string_view piece, MeshCounts& counts);
void countStl(std::string_view piece, MeshCounts& counts);

/// Throws past the limits.
void checkCounts(const MeshCounts& counts);

Mesh readObj(const QByteArray& bytes);

/// Binary or text.
Mesh readStl(const QByteArray& bytes);

/// Adds a face of three or more of the mesh's vertices, which may be concave, as triangles.
void addPolygon(Mesh& mesh, std::span<const unsigned> corners);

/// Removes the first word from `text`. It is empty at the end.
std::string_view takeWord(std::string_view& text);

/// Removes three numbers from `text`, and adds them as a vertex. The first becomes the mesh's anchor.
void takeVertex(std::string_view& text, Mesh& mesh);

} // namespace meniscus
