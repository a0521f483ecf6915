#include "core/mesh/ply.h"

#include <QtEndian>

namespace meniscus {

QByteArray formatPly(const Mesh& mesh)
{
    QByteArray bytes = QString("ply\n"
                               "format binary_little_endian 1.0\n"
                               "comment Meniscus: metres, y is up\n"
                               "element vertex %1\n"
                               "property float x\n"
                               "property float y\n"
                               "property float z\n"
                               "element face %2\n"
                               "property list uchar int vertex_indices\n"
                               "end_header\n")
                           .arg(mesh.vertices.size())
                           .arg(mesh.triangles.size())
                           .toLatin1();
    const auto addThree = [&bytes](const auto& vector) {
        for (int axis = 0; axis < 3; ++axis) {
            const auto word = qToLittleEndian(vector[axis]);
            bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
        }
    };
    for (const glm::vec3& vertex : mesh.vertices)
        addThree(vertex);
    for (const glm::uvec3& triangle : mesh.triangles) {
        bytes.append(char(3));
        addThree(triangle);
    }
    return bytes;
}

} // namespace meniscus
