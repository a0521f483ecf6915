#include "core/tank/bodies/skin_edges.h"

#include "core/mesh/triangle.h"
#include "core/tank/shape_surface.h"

#include <numeric>

namespace meniscus::tank {
namespace {

std::vector<Skin::Edge> edgesOfBox(const glm::dvec3& half, double inset)
{
    const auto signsOf = [](int corner) {
        return glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) * 2.0 - 1.0;
    };
    std::vector<Skin::Edge> edges;
    for (int corner = 0; corner < 8; ++corner) {
        for (const int bit : {1, 2, 4}) {
            const glm::dvec3 from = signsOf(corner), to = signsOf(corner | bit);
            if (from != to)
                edges.push_back({{from * half, to * half}, {from * (half - inset), to * (half - inset)}});
        }
    }
    return edges;
}

/// For each vertex, the one that stands for it: of those in a bin, the furthest from the middle.
std::vector<unsigned> standIns(const Mesh& mesh, double cellSize)
{
    constexpr size_t kMostExactVertices = 2000;
    constexpr double kBinsAlong = 40;
    std::vector<unsigned> standIn(mesh.vertices.size());
    std::iota(standIn.begin(), standIn.end(), 0);
    if (mesh.vertices.size() <= kMostExactVertices)
        return standIn;
    const double bin = std::min(glm::distance(mesh.min, mesh.max) / kBinsAlong, 2 * cellSize);
    const auto binOf = [&](unsigned vertex) {
        const glm::dvec3 place = glm::floor(glm::dvec3(mesh.vertices[vertex]) / bin);
        return std::array{place.x, place.y, place.z};
    };
    std::map<std::array<double, 3>, unsigned> furthest;
    for (const unsigned vertex : standIn) {
        unsigned& best = furthest.try_emplace(binOf(vertex), vertex).first->second;
        best = glm::length(mesh.vertices[vertex]) > glm::length(mesh.vertices[best]) ? vertex : best;
    }
    for (unsigned& vertex : standIn)
        vertex = furthest[binOf(vertex)];
    return standIn;
}

/// From each vertex into the solid, to a depth of 1 under its faces. It is zero on a sheet.
std::vector<glm::dvec3> waysIn(const Mesh& mesh)
{
    std::vector<glm::dvec3> ways(mesh.vertices.size(), glm::dvec3(0));
    std::vector<double> angles(ways.size(), 0);
    for (size_t i = 0; i + mesh.sheetTriangles < mesh.triangles.size(); ++i) {
        const Triangle triangle(cornersFrom(glm::dvec3(0), mesh, i));
        for (int own = 0; own < 3; ++own) {
            const glm::dvec3& corner = triangle.corners[own];
            const double cosine =
                glm::dot(triangle.corners[(own + 1) % 3] - corner, triangle.corners[(own + 2) % 3] - corner);
            const double angle = std::atan2(2 * triangle.area, cosine);
            ways[mesh.triangles[i][own]] -= angle * triangle.normal;
            angles[mesh.triangles[i][own]] += angle;
        }
    }
    // A sharp tip has no such depth near it.
    for (size_t i = 0; i < ways.size(); ++i)
        if (const double length = glm::length(ways[i]); length > 1e-9)
            ways[i] *= std::min(angles[i] / length, 2.0) / length;
    return ways;
}

} // namespace

std::vector<Skin::Edge> edgesOf(const Shape& shape, double inset, double cellSize)
{
    if (!shape.mesh && !shape.profile)
        return shape.kind == Shape::Kind::Box ? edgesOfBox(shape.halfSize, inset) : std::vector<Skin::Edge>();
    const Mesh mesh = surfaceOf(shape);
    const std::vector<unsigned> standIn = standIns(mesh, cellSize);
    std::vector<std::pair<unsigned, unsigned>> pairs;
    for (const glm::uvec3& triangle : mesh.triangles)
        for (int side = 0; side < 3; ++side)
            if (standIn[triangle[side]] != standIn[triangle[(side + 1) % 3]])
                pairs.emplace_back(std::minmax(standIn[triangle[side]], standIn[triangle[(side + 1) % 3]]));
    std::ranges::sort(pairs);
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());

    const std::vector<glm::dvec3> inwards = waysIn(mesh);
    std::vector<Skin::Edge> edges;
    edges.reserve(pairs.size());
    for (const auto& [first, second] : pairs) {
        const glm::dvec3 from = mesh.vertices[first], to = mesh.vertices[second];
        edges.push_back({{from, to}, {from + inset * inwards[first], to + inset * inwards[second]}});
    }
    return edges;
}

} // namespace meniscus::tank
