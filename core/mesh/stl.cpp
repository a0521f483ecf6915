#include "core/error.h"
#include "core/mesh/mesh_formats.h"
#include "core/text.h"

#include <QtEndian>

namespace meniscus {
namespace {

constexpr qint64 kStlHeaderBytes = 84, kStlFacetBytes = 50;

/// A binary file holds floats, so what it has lost far from its origin can't be had back.
void warnOfRounding(Mesh& mesh)
{
    constexpr float kNoticedShare = 1e-3F;
    float reach = 0;
    float size = 0;
    for (const glm::vec3& vertex : mesh.vertices) {
        reach = std::max({reach, std::abs(vertex.x), std::abs(vertex.y), std::abs(vertex.z)});
        size = std::max(size, glm::distance(vertex, mesh.vertices.front()));
    }
    if (const float grain = std::nextafter(reach, INFINITY) - reach; grain > kNoticedShare * size)
        mesh.assumptions.append(
            QString("lies so far from its origin that a binary STL file rounds its vertices "
                    "to %1 of its units. Export it as OBJ or as text, or nearer the origin.")
                .arg(grain, 0, 'g', 2));
}

Mesh readBinaryStl(std::string_view bytes, qint64 count)
{
    checkCounts({.triangles = count});
    Mesh mesh;
    mesh.vertices.resize(3 * count);
    mesh.triangles.reserve(count);
    for (qint64 facet = 0; facet < count; ++facet) {
        const char* corners = bytes.data() + kStlHeaderBytes + facet * kStlFacetBytes + sizeof(glm::vec3);
        for (int i = 0; i < 9; ++i) {
            const auto number = qFromLittleEndian<float>(corners + i * sizeof(float));
            if (!std::isfinite(number))
                throw badInput(QString("triangle %1 has a vertex that is not finite. Export the mesh again.")
                                   .arg(facet + 1));
            mesh.vertices[3 * facet + i / 3][i % 3] = number;
        }
        mesh.triangles.emplace_back(3 * facet, 3 * facet + 1, 3 * facet + 2);
    }
    warnOfRounding(mesh);
    return mesh;
}

bool isKeyword(std::string_view word, std::string_view keyword)
{
    return word.size() == keyword.size() && QByteArrayView(word).compare(keyword, Qt::CaseInsensitive) == 0;
}

void readFacets(std::string_view& rest, Mesh& mesh)
{
    bool isOpen = false;
    std::vector<unsigned> corners;
    for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
        if (isKeyword(word, "vertex")) {
            isOpen = true;
            corners.push_back(mesh.vertices.size());
            takeVertex(rest, mesh);
        } else if (isKeyword(word, "endloop")) {
            if (corners.size() < 3)
                throw badInput("a facet has fewer than three vertices. Export the mesh again.");
            addPolygon(mesh, corners);
            corners.clear();
        } else if (isKeyword(word, "solid") || isKeyword(word, "endsolid")) {
            isOpen = isKeyword(word, "solid");
            rest.remove_prefix(std::min(rest.find_first_of("\r\n"), rest.size())); // its name may be any word
        }
    }
    if (isOpen || !corners.empty())
        throw badInput("is cut short: it ends before \"endsolid\". Copy or export it again.");
}

Mesh readTextStl(std::string_view text)
{
    Mesh mesh;
    std::string_view rest = text;
    try {
        readFacets(rest, mesh);
    } catch (const Error& error) {
        throw error.within(lineAt(text, text.size() - rest.size()));
    }
    return mesh;
}

} // namespace

void countStl(std::string_view piece, MeshCounts& counts)
{
    const QByteArrayView view(piece);
    counts.triangles += view.count(view.left(4096).contains("ENDLOOP") ? "ENDLOOP" : "endloop");
}

Mesh readStl(const QByteArray& file)
{
    // Binary files may start with "solid" too, but any likely count of triangles has a zero byte.
    const auto isControl = [](QChar letter) { return letter < u'\t'; };
    if (std::ranges::none_of(textOf(file.left(kStlHeaderBytes)), isControl))
        return readTextStl(asUtf8(file));
    const std::string_view bytes(file);
    if (std::ssize(bytes) < kStlHeaderBytes)
        throw badInput("is too short to be an STL file. Copy or export it again.");
    const qint64 stated = qFromLittleEndian<quint32>(bytes.data() + kStlHeaderBytes - sizeof(quint32));
    const qint64 held = (std::ssize(bytes) - kStlHeaderBytes) / kStlFacetBytes;
    if (stated > held)
        throw badInput(QString("is cut short, or no STL file: its header states %1 triangles, but it holds "
                               "%2. Copy or export it again.")
                           .arg(groupedNumber(stated), groupedNumber(held)));
    // Writers that stream leave the count at 0.
    if (stated == 0 && (std::ssize(bytes) - kStlHeaderBytes) % kStlFacetBytes != 0)
        throw badInput("is cut short: it ends within a triangle. Copy or export it again.");
    const qint64 count = stated > 0 ? stated : held;
    Mesh mesh = readBinaryStl(bytes, count);
    // Some pad the file with zeros.
    if (count < held &&
        bytes.find_first_not_of('\0', kStlHeaderBytes + count * kStlFacetBytes) != std::string_view::npos)
        mesh.assumptions.append(
            QString("goes on after the %1 triangles that its header states. The rest is left out.")
                .arg(groupedNumber(count)));
    return mesh;
}

} // namespace meniscus
