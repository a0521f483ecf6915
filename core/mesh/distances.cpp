#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

constexpr double kExactBand = DistanceGrid::kExactSamples;
constexpr float kHalfDiagonal = 0.8661F; ///< no point is further than this from a sample

class MeasuredTriangle
{
public:
    explicit MeasuredTriangle(const std::array<glm::dvec3, 3>& corners)
        : m_corners(corners),
          m_normal(glm::cross(corners[1] - corners[0], corners[2] - corners[0])),
          m_centre((corners[0] + corners[1] + corners[2]) / 3.0)
    {
        if (m_normal != glm::dvec3(0))
            m_normal = glm::normalize(m_normal);
        for (const glm::dvec3& corner : corners)
            m_radius = std::max(m_radius, glm::distance(corner, m_centre));
    }

    double distance(const glm::dvec3& point) const
    {
        double toEdges = INFINITY;
        for (int side = 0; side < 3; ++side) {
            const glm::dvec3 edge = m_corners[(side + 1) % 3] - m_corners[side],
                             from = point - m_corners[side];
            if (glm::dot(glm::cross(edge, from), m_normal) > 0)
                continue;
            const glm::dvec3 gap =
                from - edge * glm::clamp(glm::dot(from, edge) / glm::dot(edge, edge), 0.0, 1.0);
            toEdges = std::min(toEdges, glm::dot(gap, gap));
        }
        return std::isinf(toEdges) ? std::abs(glm::dot(point - m_centre, m_normal)) : std::sqrt(toEdges);
    }

    /// Lowers the values in `box` to the distance. Halving the box skips the space round a slanted triangle.
    void lower(const SampleBox& box, DistanceGrid& grid) const
    {
        const glm::ivec3 span = box.high - box.low;
        const int longest = span.x >= std::max(span.y, span.z) ? 0 : span.y >= span.z ? 1 : 2;
        if (std::min({span.x, span.y, span.z}) < 0 ||
            distance(glm::dvec3(box.low + box.high) / 2.0) > kExactBand + glm::length(glm::dvec3(span)) / 2)
            return;
        if (span[longest] > 2 * kExactBand + 1) {
            SampleBox first = box, second = box;
            first.high[longest] = box.low[longest] + span[longest] / 2;
            second.low[longest] = first.high[longest] + 1;
            lower(first, grid);
            lower(second, grid);
            return;
        }
        box.forEach([&](const glm::ivec3& sample) {
            float& value = grid.values[grid.index(sample)];
            const glm::dvec3 from = glm::dvec3(sample) - m_centre;
            const double reach = value + m_radius;
            if (glm::dot(from, from) < reach * reach && std::abs(glm::dot(from, m_normal)) < value)
                value = std::min(value, float(distance(sample)));
        });
    }

private:
    std::array<glm::dvec3, 3> m_corners;
    glm::dvec3 m_normal, m_centre;
    double m_radius = 0;
};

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
            const auto [a, b, c] = cornersInGrid(mesh, triangle, grid);
            MeasuredTriangle({a, b, c}).lower(SampleBox::between(glm::min(a, glm::min(b, c)) - kExactBand,
                                                                 glm::max(a, glm::max(b, c)) + kExactBand,
                                                                 grid),
                                              grid);
        }
    }
}

void extendDistances(const std::vector<uint8_t>& inside, DistanceGrid& grid)
{
    std::vector<float> squares(grid.values.size());
    SampleBox{glm::ivec3(0), grid.size - 1}.forEach([&](const glm::ivec3& sample) {
        squares[grid.index(sample)] = isOnBoundary(sample, inside, grid) ? 0 : INFINITY;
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
