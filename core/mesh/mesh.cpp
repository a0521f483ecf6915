#include "core/mesh/mesh.h"

#include "core/error.h"
#include "core/mesh/mesh_formats.h"
#include "core/mesh/openings.h"
#include "core/mesh/repair.h"
#include "core/recent.h"
#include "core/text.h"

#include <QDateTime>
#include <QFileInfo>

namespace meniscus {
namespace {

/// Refuses a text file that is far past the limits without holding or parsing it.
void checkCountsIn(QFile& file, void (*count)(std::string_view, MeshCounts&))
{
    MeshCounts counts;
    std::vector<char> piece(1 << 18);
    for (qint64 size = 0; (size = file.read(piece.data(), std::ssize(piece))) > 0;) {
        const std::string_view text(piece.data(), size);
        if (text.find('\0') != std::string_view::npos)
            return; // a binary file states its count
        count(text, counts);
        checkCounts(counts);
    }
}

Mesh readMeshFile(const QFileInfo& info)
{
    const QString suffix = info.suffix().toLower();
    if (!info.isFile())
        throw badInput(info.exists() ? "is not a file. Name an OBJ or STL file."
                                     : "doesn't exist. Check the path.");
    if (suffix != "obj" && suffix != "stl")
        throw badInput("is not named .obj or .stl. Export the mesh in one of those formats.");
    if (info.size() > kMaxMeshBytes)
        throw badInput(
            QString("is larger than the limit of %1. Simplify the mesh, or export it as binary STL.")
                .arg(dataSize(kMaxMeshBytes, 0)));
    if (info.size() == 0)
        throw badInput("is empty. Export the mesh again.");

    QFile file(info.filePath());
    const uchar* start = file.open(QIODevice::ReadOnly) ? file.map(0, file.size()) : nullptr;
    if (!start)
        throw badInput(QString("can't be read (%1). Check its permissions.").arg(file.errorString()));
    checkCountsIn(file, suffix == "obj" ? countObj : countStl);
    const QByteArray bytes = QByteArray::fromRawData(reinterpret_cast<const char*>(start), file.size());
    return suffix == "obj" ? readObj(bytes) : readStl(bytes);
}

Mesh readAndRepair(const QFileInfo& info, UpAxis up)
{
    Mesh mesh = readMeshFile(info);
    if (up == UpAxis::Z) {
        const auto standUp = [](auto& point) { point = {point.x, point.z, -point.y}; };
        std::ranges::for_each(mesh.vertices, standUp);
        standUp(mesh.anchor);
    }
    repair(mesh);
    for (QString& sentence : mesh.assumptions)
        sentence.prepend(info.fileName() + ' ');
    return mesh;
}

} // namespace

std::shared_ptr<const Mesh> loadMesh(const QString& path, UpAxis up, TreatAs treatAs)
{
    static Recent<std::tuple<QString, qint64, qint64, UpAxis, std::optional<TreatAs>>, Mesh> recent(
        [](const Mesh& mesh) {
            return mesh.vertices.size() * sizeof(glm::vec3) + mesh.triangles.size() * sizeof(glm::uvec3);
        });
    const QFileInfo info(path);
    const auto keyOf = [&](std::optional<TreatAs> treated) {
        return std::tuple(info.absoluteFilePath(), info.size(), info.lastModified().toMSecsSinceEpoch(), up,
                          treated);
    };
    auto repaired =
        recent.get(keyOf({}), [&] { return within(path, [&] { return readAndRepair(info, up); }); });
    if (repaired->openEdges == 0 && treatAs != TreatAs::Sheet)
        return repaired;
    return recent.get(keyOf(treatAs), [&] {
        Mesh mesh = *repaired;
        if (const QString taken = settleOpenings(mesh, treatAs); !taken.isEmpty())
            mesh.assumptions.append(info.fileName() + ' ' + taken);
        return mesh;
    });
}

} // namespace meniscus
