#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

/// Where the edge from a to b meets the row `row` of axis v. Both of an edge's triangles get the same bits,
/// and an end counts for the rows above it only, so no line slips between triangles or meets both.
std::optional<glm::dvec3> meetRow(glm::dvec3 a, glm::dvec3 b, int v, double row)
{
    if (a[v] > b[v])
        std::swap(a, b);
    if (row < a[v] || row >= b[v])
        return std::nullopt;
    return a + (b - a) * ((row - a[v]) / (b[v] - a[v]));
}

void crossTriangle(const std::array<glm::dvec3, 3>& corners, const DistanceGrid& grid, Crossings& crossings)
{
    const auto& [a, b, c] = corners;
    const SampleBox box = SampleBox::between(glm::min(a, glm::min(b, c)), glm::max(a, glm::max(b, c)), grid);
    const glm::dvec3 area = glm::cross(b - a, c - a);
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        glm::ivec3 line(0);
        for (line[v] = box.low[v]; line[v] <= box.high[v] && area[axis] != 0; ++line[v]) {
            glm::dvec3 left(INFINITY), right(-INFINITY);
            for (int side = 0; side < 3; ++side) {
                if (const auto point = meetRow(corners[side], corners[(side + 1) % 3], v, line[v])) {
                    left = (*point)[u] < left[u] ? *point : left;
                    right = (*point)[u] > right[u] ? *point : right;
                }
            }
            line[u] = int(std::clamp<double>(std::ceil(left[u]), 0, grid.size[u]));
            for (; line[u] < grid.size[u] && line[u] < right[u]; ++line[u]) {
                const double along = (line[u] - left[u]) / (right[u] - left[u]);
                crossings[axis].push_back({unsigned(grid.index(line)),
                                           float(glm::mix(left[axis], right[axis], along)),
                                           glm::normalize(area)});
            }
        }
    }
}

} // namespace

Crossings findCrossings(const Mesh& mesh, const DistanceGrid& grid)
{
    Crossings crossings;
    for (size_t triangle = 0; triangle < mesh.triangles.size() - mesh.sheetTriangles; ++triangle)
        crossTriangle(cornersInGrid(mesh, triangle, grid), grid, crossings);
    // Where parts touch, a line enters the second before it leaves the first.
    for (int axis = 0; axis < 3; ++axis)
        std::ranges::sort(crossings[axis], {}, [axis](const Crossing& crossing) {
            return std::tuple(crossing.line, crossing.position + std::copysign(1e-3F, crossing.normal[axis]));
        });
    return crossings;
}

void forEachLine(const Crossings& crossings, const DistanceGrid& grid,
                 const std::function<void(int, const glm::ivec3&, std::span<const Crossing>)>& visit)
{
    for (int axis = 0; axis < 3; ++axis) {
        const auto end = crossings[axis].end();
        for (auto first = crossings[axis].begin(), last = first; first != end; first = last) {
            const unsigned line = first->line, row = line / grid.size.x;
            last = std::find_if(first, end, [&](const Crossing& crossing) { return crossing.line != line; });
            visit(axis, glm::ivec3(line % grid.size.x, row % grid.size.y, row / grid.size.y), {first, last});
        }
    }
}

std::vector<uint8_t> findInside(const Crossings& crossings, const DistanceGrid& grid)
{
    // Entries less exits, not their parity, so that overlapping parts make a union. For a closed mesh all six
    // directions agree. A hole spoils only those that look through it, and a flat sheet wins three at most.
    std::vector<uint8_t> votes(size_t(grid.size.x) * grid.size.y * grid.size.z);
    forEachLine(crossings, grid, [&](int axis, glm::ivec3 sample, std::span<const Crossing> line) {
        const auto entry = [&](const Crossing& crossing) { return crossing.normal[axis] < 0 ? 1 : -1; };
        int total = 0, behind = 0;
        for (const Crossing& crossing : line)
            total += entry(crossing);
        for (auto next = line.begin(); sample[axis] < grid.size[axis]; ++sample[axis]) {
            for (; next != line.end() && next->position < float(sample[axis]); ++next)
                behind += entry(*next);
            votes[grid.index(sample)] += (behind > 0) + (behind - total > 0);
        }
    });
    for (uint8_t& count : votes)
        count = count >= 4;
    return votes;
}

} // namespace meniscus
