#include "core/mesh/walls.h"

#include "core/mesh/sampling.h"
#include "shaders/tank/layout.h"

#include <map>
#include <numeric>

namespace meniscus {
namespace {

constexpr double kMostBins = 2e6;
/// With more than this on the area of a cell's face, a mesh's vertices are merged.
constexpr double kMostTrianglesInCell = 16;

/// The vertex that stands for each: the first of those that lie in one half cell and face the same way. So
/// the two sides of a thin plate stay apart, creases and rims stay sharp, and no gap opens.
std::vector<unsigned> mergedVertices(const Mesh& mesh, double cell)
{
    std::vector<unsigned> merged(mesh.vertices.size());
    std::iota(merged.begin(), merged.end(), 0);
    double area = 0;
    for (size_t i = 0; i < mesh.triangles.size(); ++i)
        area += Triangle(cornersFrom(glm::dvec3(0), mesh, i)).area;
    if (double(mesh.triangles.size()) < kMostTrianglesInCell * area / (cell * cell) + 1000)
        return merged;

    std::vector<glm::vec3> normals(merged.size(), glm::vec3(0));
    std::vector<unsigned> imbalance(merged.size()); // zero where the edges that leave a vertex all come back
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const glm::uvec3& corners = mesh.triangles[i];
        const glm::vec3 normal = Triangle(cornersFrom(glm::dvec3(0), mesh, i)).normal;
        for (int corner = 0; corner < 3; ++corner) {
            normals[corners[corner]] += normal;
            imbalance[corners[corner]] += corners[(corner + 1) % 3] - corners[(corner + 2) % 3];
        }
    }
    std::map<std::tuple<double, double, double, int>, unsigned> firsts;
    for (unsigned i = 0; i < merged.size(); ++i) {
        const glm::dvec3 place = glm::floor(glm::dvec3(mesh.vertices[i]) * (2 / cell));
        const glm::ivec3 facing = glm::round(normals[i] * (2.4F / std::max(glm::length(normals[i]), 1e-9F)));
        const int kind = 2 * (facing.x + 5 * (facing.y + 5 * facing.z)) + (imbalance[i] != 0);
        merged[i] = firsts.try_emplace({place.x, place.y, place.z, kind}, i).first->second;
    }
    return merged;
}

} // namespace

Walls::Walls(const Mesh& mesh, double cell, const glm::dvec3& min, const glm::dvec3& max)
    : m_margin(2e-3 * cell), m_origin(min)
{
    const auto add = [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c) {
        const Triangle triangle(
            {mesh.anchor + glm::dvec3(a), mesh.anchor + glm::dvec3(b), mesh.anchor + glm::dvec3(c)});
        if (triangle.area > 1e-10 * cell * cell && glm::all(glm::lessThan(triangle.min(), max)) &&
            glm::all(glm::lessThan(min, triangle.max())))
            m_triangles.push_back(triangle);
    };
    for (const auto& [a, b, c] : mesh.lids)
        add(a, b, c);
    const std::vector<unsigned> merged = mergedVertices(mesh, cell);
    for (size_t i = 0; i < mesh.triangles.size(); ++i) {
        const glm::uvec3& corners = mesh.triangles[i];
        add(mesh.vertices[merged[corners.x]], mesh.vertices[merged[corners.y]],
            mesh.vertices[merged[corners.z]]);
        if (i < mesh.triangles.size() - mesh.sheetTriangles)
            m_firstSheet = m_triangles.size();
    }
    fillBins(cell, max);
}

void Walls::fillBins(double cell, const glm::dvec3& max)
{
    const glm::dvec3 sides = max - m_origin;
    m_spacing = 2 * cell;
    for (glm::dvec3 size; size = glm::floor(sides / m_spacing) + 1.0, size.x * size.y * size.z > kMostBins;)
        m_spacing *= 1.1;
    m_size = glm::floor(sides / m_spacing) + 1.0;

    constexpr double kOverlap = tank::kBinOverlap + 0.02; // with the margins
    constexpr double kReach = std::numbers::sqrt3 * (0.5 + kOverlap);
    std::vector<std::pair<unsigned, unsigned>> pairs;
    for (unsigned i = 0; i < m_triangles.size(); ++i) {
        std::array<glm::dvec3, 3> corners = m_triangles[i].corners;
        for (glm::dvec3& corner : corners)
            corner = (corner - m_origin) / m_spacing - 0.5;
        const Triangle inBins(corners);
        const glm::dvec3 last(m_size - 1);
        const SampleBox box{glm::clamp(glm::round(inBins.min() - kOverlap), glm::dvec3(0), last),
                            glm::clamp(glm::round(inBins.max() + kOverlap), glm::dvec3(0), last)};
        box.forEachAround(inBins, kReach, [&](const glm::ivec3& bin) {
            if (inBins.distance(bin) < kReach &&
                std::abs(inBins.heightOf(bin)) <=
                    (0.5 + kOverlap) * glm::dot(glm::abs(inBins.normal), glm::dvec3(1)))
                pairs.emplace_back(bin.x + m_size.x * (bin.y + m_size.y * bin.z), i);
        });
    }
    std::ranges::sort(pairs);
    m_starts.resize(size_t(m_size.x) * m_size.y * m_size.z + 1);
    for (const auto& [bin, triangle] : pairs) {
        ++m_starts[bin + 1];
        m_entries.push_back(triangle);
    }
    std::partial_sum(m_starts.begin(), m_starts.end(), m_starts.begin());
}

template <typename Visit>
void Walls::forEachBetween(const glm::dvec3& min, const glm::dvec3& max, const Visit& visit) const
{
    const glm::dvec3 low = (min - m_origin) / m_spacing, high = (max - m_origin) / m_spacing,
                     last(m_size - 1);
    if (glm::any(glm::lessThan(high, glm::dvec3(0))) || glm::any(glm::greaterThan(low, last + 1.0)))
        return;
    const glm::dvec3 slack = glm::min((high - low) / 2.0, double(tank::kBinOverlap));
    const glm::ivec3 first = glm::clamp(low + slack, glm::dvec3(0), last);
    const glm::ivec3 end = glm::max(glm::ivec3(glm::clamp(high - slack, glm::dvec3(0), last)), first) + 1;
    for (int z = first.z; z < end.z; ++z) {
        for (int y = first.y; y < end.y; ++y) {
            const int row = m_size.x * (y + m_size.y * z);
            for (unsigned entry = m_starts[row + first.x]; entry < m_starts[row + end.x]; ++entry)
                visit(m_triangles[m_entries[entry]]);
        }
    }
}

const Triangle* Walls::firstCrossed(const glm::dvec3& from, const glm::dvec3& to) const
{
    const Triangle* first = nullptr;
    double least = INFINITY;
    forEachBetween(glm::min(from, to), glm::max(from, to), [&](const Triangle& triangle) {
        const double start = triangle.heightOf(from), end = triangle.heightOf(to);
        if ((start < 0) == (end < 0))
            return;
        if (const double share = start / (start - end);
            share < least && triangle.distance(glm::mix(from, to, share)) < m_margin) {
            first = &triangle;
            least = share;
        }
    });
    return first;
}

double Walls::distance(const glm::dvec3& point, double reach) const
{
    double least = reach;
    forEachBetween(point - reach, point + reach, [&](const Triangle& triangle) {
        if (std::abs(triangle.heightOf(point)) < least)
            least = std::min(least, triangle.distance(point));
    });
    return least;
}

size_t Walls::bytes() const
{
    return m_triangles.size() * sizeof(Triangle) + (m_starts.size() + m_entries.size()) * sizeof(unsigned);
}

} // namespace meniscus
