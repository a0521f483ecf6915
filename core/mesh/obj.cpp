#include "core/error.h"
#include "core/mesh/mesh_formats.h"
#include "core/text.h"

#include <QRegularExpression>

#include <tiny_obj_loader.h>

#include <sstream>

namespace meniscus {
namespace {

/// Without what the library would misread: comments after a statement, and lines that go on in the next.
QString plainObj(const QByteArray& bytes)
{
    static const QRegularExpression extras(R"((*ANYCRLF)#.*|\\\R)");
    return textOf(bytes).replace(extras, " ");
}

struct ObjReading
{
    std::istringstream stream;
    Mesh mesh{};
};

/// From the line that has just been read. The library rounds to floats, reads whatever is not a number as 0,
/// and stops at a decimal comma or a stray letter.
void addObjVertex(void* data, float, float, float, float)
{
    auto& [stream, mesh] = *static_cast<ObjReading*>(data);
    std::string_view line =
        stream.view().substr(0, size_t(stream.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)));
    line = line.substr(0, line.find_last_not_of("\r\n") + 1);
    line.remove_prefix(line.find_last_of("\r\n") + 1);
    takeWord(line);
    takeVertex(line, mesh);
}

void addObjFace(void* data, tinyobj::index_t* indices, int count)
{
    Mesh& mesh = static_cast<ObjReading*>(data)->mesh;
    if (count < 3)
        throw badInput("a face has fewer than three vertices. Export the mesh again.");
    const qint64 known = std::ssize(mesh.vertices);
    QVarLengthArray<unsigned, 8> corners;
    for (const tinyobj::index_t& index : std::span(indices, count)) {
        const qint64 number = index.vertex_index, vertex = number < 0 ? known + number : number - 1;
        if (vertex < 0 || vertex >= known)
            throw badInput(QString("a face names vertex %1, but %2 come before it, counted from 1. Export "
                                   "the mesh again.")
                               .arg(number)
                               .arg(known));
        corners.push_back(vertex);
    }
    addPolygon(mesh, corners);
}

} // namespace

void countObj(std::string_view piece, MeshCounts& counts)
{
    for (size_t start = piece.find('\n'); start != std::string_view::npos;) {
        const size_t end = piece.find('\n', start + 1);
        std::string_view line = piece.substr(start + 1, end - start - 1);
        start = end;
        const std::string_view keyword = takeWord(line);
        counts.vertices += keyword == "v";
        if (keyword != "f")
            continue;
        line = line.substr(0, std::min(line.find('#'), line.find('\r')));
        for (int corner = 0; !takeWord(line).empty(); ++corner)
            counts.triangles += corner >= 2;
    }
}

Mesh readObj(const QByteArray& bytes)
{
    const QString text = plainObj(bytes);
    ObjReading reading{std::istringstream(text.toStdString())};
    auto& [stream, mesh] = reading;
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = addObjVertex;
    callbacks.index_cb = addObjFace;
    try {
        tinyobj::LoadObjWithCallback(stream, callbacks, &reading);
    } catch (const Error& error) {
        stream.clear();
        throw error.within(lineAt(stream.view(), size_t(stream.tellg()) - 1));
    }
    if (text.contains("\nsurf "))
        mesh.assumptions.append("has curved surfaces, which are left out. Export them as polygons.");
    return std::move(mesh);
}

} // namespace meniscus
