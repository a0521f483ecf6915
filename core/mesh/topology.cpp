#include "core/mesh/topology.h"

#include <numeric>
#include <unordered_map>

namespace meniscus {
namespace {

struct PointHash
{
    template <typename Point>
    size_t operator()(const Point& point) const
    {
        return qHashMulti(0, point.x, point.y, point.z);
    }
};

/// Puts vertex `target[v]` in place of each vertex v, and keeps only what is still in use.
void replaceVertices(Mesh& mesh, const std::vector<unsigned>& target)
{
    constexpr unsigned kUnused = ~0U;
    std::vector<unsigned> renumbered(target.size(), kUnused);
    std::vector<glm::vec3> vertices;
    std::erase_if(mesh.triangles, [&](const glm::uvec3& t) {
        return target[t.x] == target[t.y] || target[t.y] == target[t.z] || target[t.z] == target[t.x];
    });
    for (glm::uvec3& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const unsigned vertex = target[triangle[corner]];
            if (renumbered[vertex] == kUnused) {
                renumbered[vertex] = vertices.size();
                vertices.push_back(mesh.vertices[vertex]);
            }
            triangle[corner] = renumbered[vertex];
        }
    }
    mesh.vertices = std::move(vertices);
    mesh.min = mesh.max = mesh.vertices.empty() ? glm::vec3(0) : mesh.vertices.front();
    for (const glm::dvec3 vertex : mesh.vertices) {
        mesh.min = glm::min(mesh.min, vertex);
        mesh.max = glm::max(mesh.max, vertex);
    }
    mesh.min += mesh.anchor;
    mesh.max += mesh.anchor;
}

std::vector<unsigned> equalVertices(const Mesh& mesh)
{
    std::unordered_map<glm::vec3, unsigned, PointHash> first(mesh.triangles.size());
    std::vector<unsigned> target(mesh.vertices.size());
    for (unsigned vertex = 0; vertex < target.size(); ++vertex)
        target[vertex] = first.try_emplace(mesh.vertices[vertex], vertex).first->second;
    return target;
}

std::vector<unsigned> verticesAcrossCracks(const Mesh& mesh)
{
    std::vector<bool> isOnRim(mesh.vertices.size());
    forEachEdge(halfEdges(mesh), [&](std::span<const HalfEdge> edge) {
        if (edge.size() == 1)
            isOnRim[edge[0].low] = isOnRim[edge[0].high] = true;
    });

    // Text files often have six digits. Two close points share a bin, or lie in bins that meet at a corner.
    const double bin = 4e-6 * glm::distance(mesh.min, mesh.max);
    std::unordered_map<glm::ivec3, unsigned, PointHash> bins;
    std::vector<unsigned> target(mesh.vertices.size());
    std::iota(target.begin(), target.end(), 0);
    for (unsigned vertex = 0; vertex < target.size(); ++vertex) {
        if (!isOnRim[vertex])
            continue;
        const glm::dvec3 place = (glm::dvec3(mesh.vertices[vertex]) + (mesh.anchor - mesh.min)) / bin + 1.0;
        for (int i = 0; i < 8 && target[vertex] == vertex; ++i)
            if (const auto near = bins.find(glm::ivec3(place - 0.5) + glm::ivec3(i & 1, i >> 1 & 1, i >> 2));
                near != bins.end())
                target[vertex] = near->second;
        if (target[vertex] == vertex)
            bins.emplace(glm::ivec3(place), vertex);
    }
    return target;
}

void dropRepeatedTriangles(std::vector<glm::uvec3>& triangles)
{
    for (glm::uvec3& t : triangles)
        while (t.x > t.y || t.x > t.z)
            t = {t.y, t.z, t.x};
    const auto corners = [](const glm::uvec3& t) {
        return std::tuple(t.x, std::min(t.y, t.z), std::max(t.y, t.z));
    };
    std::ranges::sort(triangles, {}, [&](const glm::uvec3& t) { return std::pair(corners(t), t.y); });
    triangles.erase(std::ranges::unique(triangles).begin(), triangles.end());

    // Some triangles lie back to back where parts touch. If all do, the surface was exported with two sides.
    std::vector<glm::uvec3> oneSided = triangles;
    oneSided.erase(std::ranges::unique(oneSided, {}, corners).begin(), oneSided.end());
    if (2 * oneSided.size() == triangles.size())
        triangles = std::move(oneSided);
}

} // namespace

std::vector<HalfEdge> halfEdges(const Mesh& mesh)
{
    // A counting sort by the lower vertex leaves only a few half-edges to sort for each.
    std::vector<unsigned> next(mesh.vertices.size() + 1);
    for (const glm::uvec3& triangle : mesh.triangles)
        for (int side = 0; side < 3; ++side)
            ++next[std::min(triangle[side], triangle[(side + 1) % 3]) + 1];
    std::partial_sum(next.begin(), next.end(), next.begin());

    std::vector<HalfEdge> halves(3 * mesh.triangles.size());
    for (unsigned triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
        for (int side = 0; side < 3; ++side) {
            const unsigned from = mesh.triangles[triangle][side],
                           to = mesh.triangles[triangle][(side + 1) % 3];
            halves[next[std::min(from, to)]++] = {std::min(from, to), std::max(from, to), triangle,
                                                  from < to};
        }
    }
    unsigned start = 0;
    for (const unsigned end : next)
        std::ranges::sort(halves.begin() + std::exchange(start, end), halves.begin() + end, {},
                          &HalfEdge::high);
    return halves;
}

void weld(Mesh& mesh)
{
    replaceVertices(mesh, equalVertices(mesh));
    replaceVertices(mesh, verticesAcrossCracks(mesh));
    dropRepeatedTriangles(mesh.triangles);
}

} // namespace meniscus
