#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

constexpr double kExactBand = DistanceGrid::kExactSamples;
constexpr float kHalfDiagonal = 0.8661F; ///< no point is further than this from a sample

/// Lowers the values in `box` to the distance.
void lowerTo(const Triangle& triangle, const SampleBox& box, DistanceGrid& grid)
{
    const glm::dvec3 centre = triangle.centre();
    double radius = 0;
    for (const glm::dvec3& corner : triangle.corners)
        radius = std::max(radius, glm::distance(corner, centre));
    box.forEachAround(triangle, kExactBand, [&](const glm::ivec3& sample) {
        float& value = grid.values[grid.index(sample)];
        const glm::dvec3 from = glm::dvec3(sample) - centre;
        const double reach = value + radius;
        if (glm::dot(from, from) < reach * reach && std::abs(glm::dot(from, triangle.normal)) < value)
            value = std::min(value, float(triangle.distance(sample)));
    });
}

/// Whether the boundary of the inside passes by a sample. Faces buried in another part are no boundary, and
/// the lid of a hole is one without faces.
bool isOnBoundary(const glm::ivec3& sample, const std::vector<uint8_t>& inside, const DistanceGrid& grid)
{
    const size_t index = grid.index(sample);
    bool changes = false;
    if (grid.values[index] <= kHalfDiagonal) {
        SampleBox{glm::max(sample - 1, 0), glm::min(sample + 1, grid.size - 1)}.forEach(
            [&](const glm::ivec3& other) { changes = changes || !inside[grid.index(other)]; });
    } else if (grid.values[index] > 1) {
        size_t stride = 1;
        for (int axis = 0; axis < 3; stride *= grid.size[axis++])
            changes = changes || (sample[axis] > 0 && inside[index - stride] != inside[index]) ||
                      (sample[axis] + 1 < grid.size[axis] && inside[index + stride] != inside[index]);
    }
    return changes;
}

/// One axis of the squared distance transform of Felzenszwalb and Huttenlocher (2012): the lower envelope of
/// the parabolas that stand on the values of each line.
void spreadAlong(int axis, const DistanceGrid& grid, std::vector<float>& squares)
{
    struct Parabola
    {
        double place, height, start;
    };
    std::vector<Parabola> envelope;
    glm::ivec3 step(0), last = grid.size - 1;
    step[axis] = 1;
    last[axis] = 0;
    const size_t stride = grid.index(step);
    SampleBox{glm::ivec3(0), last}.forEach([&](const glm::ivec3& first) {
        float* line = &squares[grid.index(first)];
        envelope.clear();
        for (int i = 0; i < grid.size[axis]; ++i) {
            Parabola next{double(i), line[i * stride], -INFINITY};
            if (std::isinf(next.height))
                continue;
            for (; !envelope.empty(); envelope.pop_back()) {
                const Parabola& top = envelope.back();
                next.start =
                    ((next.height - top.height) / (next.place - top.place) + next.place + top.place) / 2;
                if (next.start > top.start)
                    break;
            }
            envelope.push_back(next);
        }
        for (int i = grid.size[axis] - 1; i >= 0 && !envelope.empty(); --i) {
            while (envelope.back().start > i)
                envelope.pop_back();
            const Parabola& top = envelope.back();
            line[i * stride] = float(top.height + (i - top.place) * (i - top.place));
        }
    });
}

} // namespace

void measureNearSurface(const Mesh& mesh, DistanceGrid& grid)
{
    grid.values.assign(size_t(grid.size.x) * grid.size.y * grid.size.z, kExactBand);
    // In interleaved passes: the first leaves values so low that later triangles are mostly turned away.
    constexpr size_t kPasses = 13;
    for (size_t pass = 0; pass < kPasses; ++pass) {
        for (size_t triangle = pass; triangle < mesh.triangles.size(); triangle += kPasses) {
            const Triangle measured(cornersInGrid(mesh, triangle, grid));
            lowerTo(measured,
                    SampleBox::between(measured.min() - kExactBand, measured.max() + kExactBand, grid), grid);
        }
    }
}

void extendDistances(const std::vector<uint8_t>& inside, bool hasThinParts, DistanceGrid& grid)
{
    std::vector<float> squares(grid.values.size());
    SampleBox{glm::ivec3(0), grid.size - 1}.forEach([&](const glm::ivec3& sample) {
        const bool isOnThinPart =
            hasThinParts && !inside[grid.index(sample)] && grid.values[grid.index(sample)] <= kHalfDiagonal;
        squares[grid.index(sample)] = isOnThinPart || isOnBoundary(sample, inside, grid) ? 0 : INFINITY;
    });
    for (int axis = 0; axis < 3; ++axis)
        spreadAlong(axis, grid, squares);

    for (size_t i = 0; i < squares.size(); ++i) {
        // With no boundary in the grid, all that is known is that it lies beyond the margin.
        const float rough = std::isinf(squares[i]) ? float(kExactBand) : std::sqrt(squares[i]);
        const float distance = std::clamp(grid.values[i], rough - kHalfDiagonal, rough + kHalfDiagonal);
        grid.values[i] = inside[i] ? -distance : distance;
    }
}

} // namespace meniscus
