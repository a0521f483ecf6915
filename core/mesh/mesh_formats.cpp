#include "core/mesh/mesh_formats.h"

#include "core/error.h"
#include "core/text.h"

namespace meniscus {
namespace {

/// A polygon in space, and which way it turns.
struct Outline
{
    const std::vector<glm::vec3>& vertices;
    std::vector<unsigned> corners;
    glm::dvec3 normal{0};

    glm::dvec3 at(size_t corner) const { return vertices[corners[corner % corners.size()]]; }

    double turn(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) const
    {
        return glm::dot(glm::cross(b - a, c - a), normal);
    }

    bool isConvex() const
    {
        for (size_t i = 0; i < corners.size(); ++i)
            if (turn(at(i), at(i + 1), at(i + 2)) < 0)
                return false;
        return true;
    }

    /// Whether the triangle from corner `first` on lies within the polygon.
    bool isEar(size_t first) const
    {
        const glm::dvec3 a = at(first), b = at(first + 1), c = at(first + 2);
        if (turn(a, b, c) < 0)
            return false;
        for (size_t i = 3; i < corners.size(); ++i) {
            const glm::dvec3 p = at(first + i);
            if (p != a && p != b && p != c && turn(c, a, p) >= 0 && turn(a, b, p) >= 0 && turn(b, c, p) >= 0)
                return false;
        }
        return true;
    }
};

} // namespace

void addPolygon(Mesh& mesh, std::span<const unsigned> corners)
{
    checkCounts({.triangles = std::ssize(mesh.triangles) + std::ssize(corners) - 2});
    Outline outline{mesh.vertices, {corners.begin(), corners.end()}};
    std::vector<unsigned>& left = outline.corners;
    // From its lowest corner, so that the two sides of one face are cut alike.
    if (left.size() > 3)
        std::ranges::rotate(left, std::ranges::min_element(left, {}, [&](unsigned corner) {
                                return std::tuple(mesh.vertices[corner].x, mesh.vertices[corner].y,
                                                  mesh.vertices[corner].z);
                            }));
    for (size_t i = 1; i + 1 < left.size(); ++i)
        outline.normal += glm::cross(outline.at(i) - outline.at(0), outline.at(i + 1) - outline.at(0));

    // Clipping ears takes quadratic time. A fan encloses the same space, and serves for whatever is left.
    constexpr size_t kMaxClippedCorners = 4096;
    if (left.size() <= kMaxClippedCorners && !outline.isConvex()) {
        for (size_t i = 0, misses = 0; left.size() > 3 && misses < left.size(); i %= left.size()) {
            if (!outline.isEar(i)) {
                ++misses;
                ++i;
                continue;
            }
            const size_t tip = (i + 1) % left.size();
            mesh.triangles.emplace_back(left[i], left[tip], left[(i + 2) % left.size()]);
            left.erase(left.begin() + tip);
            // Only the tip's neighbours can have become ears. Going on from there, a spiral needs no new
            // round.
            i = tip + 2 * left.size() - 2;
            misses = 0;
        }
    }
    for (size_t i = 1; i + 1 < left.size(); ++i)
        mesh.triangles.emplace_back(left[0], left[i], left[i + 1]);
}

void checkCounts(const MeshCounts& counts)
{
    const auto check = [](qint64 count, qint64 limit, const char* things) {
        if (count > limit)
            throw badInput(QString("has more than the limit of %1 %2. Simplify the mesh: detail finer than a "
                                   "cell makes no difference.")
                               .arg(groupedNumber(double(limit)), things));
    };
    check(counts.triangles, kMaxMeshTriangles, "triangles");
    check(counts.vertices, 3 * kMaxMeshTriangles, "vertices");
}

std::string_view takeWord(std::string_view& text)
{
    const auto isSpace = [](unsigned char letter) { return letter <= ' '; };
    const auto start = std::ranges::find_if_not(text, isSpace);
    const auto end = std::find_if(start, text.end(), isSpace);
    text = {end, text.end()};
    return {start, end};
}

void takeVertex(std::string_view& text, Mesh& mesh)
{
    checkCounts({.vertices = std::ssize(mesh.vertices) + 1});
    const char* start = text.data();
    glm::dvec3 vertex;
    bool areNumbers = true;
    for (int axis = 0; axis < 3; ++axis) {
        bool isNumber = false;
        vertex[axis] = QByteArrayView(takeWord(text)).toDouble(&isNumber);
        areNumbers &= isNumber && std::abs(vertex[axis]) < std::numeric_limits<float>::max() / 2;
    }
    if (!areNumbers)
        throw badInput(
            QString("a vertex needs three finite numbers with decimal points, but has \"%1\". Export "
                    "the mesh again.")
                .arg(QString::fromUtf8(start, text.data() - start).simplified().left(60)));
    if (mesh.vertices.empty())
        mesh.anchor = vertex;
    mesh.vertices.emplace_back(vertex - mesh.anchor);
}

} // namespace meniscus
