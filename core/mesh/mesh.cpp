#include "core/mesh/mesh.h"

#include "core/error.h"
#include "core/mesh/mesh_formats.h"
#include "core/mesh/recent.h"
#include "core/mesh/repair.h"
#include "core/text.h"

#include <QDateTime>
#include <QFileInfo>

namespace meniscus {
namespace {

Mesh readMeshFile(const QFileInfo& info)
{
    const QString suffix = info.suffix().toLower();
    if (!info.isFile())
        throw badInput(info.exists() ? "is not a file. Name an OBJ or STL file."
                                     : "doesn't exist. Check the path.");
    if (suffix != "obj" && suffix != "stl")
        throw badInput("is not named .obj or .stl. Export the mesh in one of those formats.");
    if (info.size() > maxMeshBytes)
        throw badInput(
            QString("is larger than the limit of %1. Simplify the mesh, or export it as binary STL.")
                .arg(byteSize(maxMeshBytes)));
    if (info.size() == 0)
        throw badInput("is empty. Export the mesh again.");

    // Mapped, so that a file past the limits is refused without a copy of it in memory.
    QFile file(info.filePath());
    const uchar* start = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!start)
        throw badInput(QString("can't be read (%1). Check its permissions.").arg(file.errorString()));
    const std::string_view bytes(reinterpret_cast<const char*>(start), file.size());
    return suffix == "obj" ? readObj(bytes) : readStl(bytes);
}

Mesh readAndRepair(const QFileInfo& info, UpAxis up)
{
    Mesh mesh = readMeshFile(info);
    if (up == UpAxis::Z)
        for (glm::vec3& vertex : mesh.vertices)
            vertex = {vertex.x, vertex.z, -vertex.y};
    repair(mesh);
    for (QString& sentence : mesh.assumptions)
        sentence.prepend(info.fileName() + ' ');
    return mesh;
}

} // namespace

std::shared_ptr<const Mesh> loadMesh(const QString& path, UpAxis up)
{
    static Recent<std::tuple<QString, qint64, qint64, UpAxis>, Mesh> recent([](const Mesh& mesh) {
        return mesh.vertices.size() * sizeof(glm::vec3) + mesh.triangles.size() * sizeof(glm::uvec3);
    });
    const QFileInfo info(path);
    return recent.get({info.absoluteFilePath(), info.size(), info.lastModified().toMSecsSinceEpoch(), up},
                      [&] { return within(path, [&] { return readAndRepair(info, up); }); });
}

} // namespace meniscus
