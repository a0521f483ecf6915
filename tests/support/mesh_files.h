// Meshes for tests: made ones whose measures are known, and other people's files.
#pragma once

#include "core/files.h"
#include "core/mesh/mesh.h"

#include <QDir>

namespace meniscus::test {

/// OBJ text that can be joined to more. Its last face is the top.
inline QByteArray objBox(const glm::dvec3& min, const glm::dvec3& max, bool insideOut = false, int faces = 6)
{
    QString text;
    for (int i = 0; i < 8; ++i) {
        const glm::dvec3 corner = glm::mix(min, max, glm::bvec3(i & 1, i & 2, i & 4));
        text += QString("v %1 %2 %3\n")
                    .arg(corner.x, 0, 'g', 15)
                    .arg(corner.y, 0, 'g', 15)
                    .arg(corner.z, 0, 'g', 15);
    }
    const int quads[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 2, 3, 1},
                             {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}};
    for (int face = 0; face < faces; ++face) {
        text += 'f';
        for (int i = 0; i < 4; ++i)
            text += ' ' + QString::number(quads[face][insideOut ? 3 - i : i] - 8);
        text += '\n';
    }
    return text.toUtf8();
}

struct ListedMesh
{
    QString path;
    int triangles;
    bool isClosed;
    glm::dvec3 extent;
    double volume;
};

/// The table in the README of the folder MENISCUS_MESH_DATA, whose files are not ours to ship. It is empty if
/// the folder is not given.
inline std::vector<ListedMesh> listedMeshes()
{
    const QString folder = qEnvironmentVariable("MENISCUS_MESH_DATA");
    std::vector<ListedMesh> meshes;
    if (folder.isEmpty())
        return meshes;
    for (const QString& line : QString(readFile(folder + "/README.md", 1'000'000)).split('\n')) {
        if (!line.startsWith("| `"))
            continue;
        const QStringList cells = line.split('|'), sides = cells[6].split('x');
        meshes.push_back({folder + '/' + cells[1].section('`', 1, 1),
                          cells[4].toInt(),
                          cells[5].endsWith(" 0 "),
                          {sides[0].toDouble(), sides[1].toDouble(), sides[2].toDouble()},
                          cells[7].toDouble()});
        // 26 of this file's 32 triangles face inwards, so its listed 0.00369775, a signed sum over them as
        // they stand, is no volume. These are its two convex bodies, summed as pyramids about their middles.
        if (meshes.back().path.endsWith("/multibody.stl"))
            meshes.back().volume = 0.00147143 + 0.00595179;
    }
    return meshes;
}

} // namespace meniscus::test
