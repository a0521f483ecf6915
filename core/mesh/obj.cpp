#include "core/error.h"
#include "core/mesh/mesh_formats.h"

#include <tiny_obj_loader.h>

#include <istream>

namespace meniscus {
namespace {

/// Hands the parser one statement at a time. That joins the lines that end in a backslash, which it can't,
/// and lets an error name its line.
class ObjStatements : public std::streambuf
{
public:
    explicit ObjStatements(std::string_view text)
        : m_text(text), m_end(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)
    {
    }

    std::string_view current() const { return m_statement; }
    QString place() const { return lineAt(m_text, m_start); }
    bool hasCurvedSurfaces() const { return m_hasCurvedSurfaces; }

protected:
    int_type underflow() override
    {
        if (m_end >= m_text.size())
            return traits_type::eof();
        m_start = m_end;
        m_statement = takeLine();
        const bool isComment = m_statement.find('#') != std::string::npos;
        while (!isComment && m_statement.ends_with('\\') && m_end < m_text.size()) {
            m_statement.back() = ' ';
            m_statement += takeLine();
        }
        m_statement.resize(std::min(m_statement.find('#'), m_statement.size()));
        m_statement += '\n';
        m_hasCurvedSurfaces = m_hasCurvedSurfaces || m_statement.starts_with("surf ");
        setg(m_statement.data(), m_statement.data(), m_statement.data() + m_statement.size());
        return traits_type::to_int_type(m_statement.front());
    }

private:
    std::string_view takeLine()
    {
        const std::string_view rest = m_text.substr(m_end);
        const std::string_view line(
            rest.begin(), std::ranges::find_if(rest, [](char c) { return c == '\n' || c == '\r'; }));
        m_end += line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1);
        return line;
    }

    std::string_view m_text;
    std::string m_statement;
    size_t m_start = 0, m_end;
    bool m_hasCurvedSurfaces = false;
};

struct ObjReading
{
    ObjStatements statements;
    Mesh mesh;
    std::vector<unsigned> corners;
};

void addObjVertex(void* data, float x, float y, float z, float)
{
    auto& [statements, mesh, corners] = *static_cast<ObjReading*>(data);
    checkCounts({.vertices = std::ssize(mesh.vertices) + 1});
    // The parser reads whatever is not a number as 0, and stops at a decimal comma or a stray letter.
    std::string_view words = statements.current();
    takeWord(words);
    const auto isStray = [](char c) { return c == ',' || (c > '9' && c != 'e' && c != 'E'); };
    const bool isSuspect = !std::isnormal(x * y * z) || std::ranges::any_of(words, isStray);
    mesh.vertices.push_back(isSuspect ? takeVertex(words) : glm::vec3(x, y, z));
}

void addObjFace(void* data, tinyobj::index_t* indices, int count)
{
    auto& [statements, mesh, corners] = *static_cast<ObjReading*>(data);
    if (count < 3)
        throw badInput("a face has fewer than three vertices. Export the mesh again.");
    const qint64 known = std::ssize(mesh.vertices);
    corners.clear();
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

Mesh readObj(std::string_view text)
{
    requireNarrowText(text);
    ObjReading reading{ObjStatements(text), {}, {}};
    std::istream stream(&reading.statements);
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = addObjVertex;
    callbacks.index_cb = addObjFace;
    try {
        tinyobj::LoadObjWithCallback(stream, callbacks, &reading);
    } catch (const Error& error) {
        throw error.within(reading.statements.place());
    }
    if (reading.statements.hasCurvedSurfaces())
        reading.mesh.assumptions.append("has curved surfaces, which are left out. Export them as polygons.");
    return std::move(reading.mesh);
}

} // namespace meniscus
