#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

/// Finds the thin places along each line of samples, and lays a disc of the full thickness over each.
class Thickener
{
public:
    Thickener(DistanceGrid& grid, bool isOpen, double thickness)
        : m_grid(grid), m_before(grid.values), m_isOpen(isOpen), m_thickness(thickness)
    {
    }

    void followLine(int axis, const glm::ivec3& first, std::span<const Crossing> line)
    {
        const auto pointAt = [&](double position) {
            glm::dvec3 point(first);
            point[axis] = position;
            return point;
        };
        for (size_t i = 0; i < line.size(); ++i) {
            const Crossing& entry = line[i];
            // A face has an axis within 55° of its normal, and the lines along that one see to it.
            const double facing = std::abs(entry.normal[axis]);
            const size_t last = exitOf(line, i, axis);
            const double length = line[last].position - entry.position;
            const bool isPaired = last > i && length * facing < m_thickness;
            const glm::dvec3 middle = pointAt(entry.position + (isPaired ? length / 2 : 0));
            if (facing > 0.55 && isPaired && isPlate(entry, line[last], middle))
                addDisc(middle, entry.normal, length * facing);
            else if (facing > 0.55 && !isPaired && m_isOpen && isSheet(middle, axis))
                addDisc(middle, entry.normal, 0);
            if (isPaired || !m_isOpen)
                i = last;
        }
    }

private:
    /// The crossing at which the line is as deep as it was before `entry`, or `entry` if there is none.
    static size_t exitOf(std::span<const Crossing> line, size_t entry, int axis)
    {
        int depth = 0;
        for (size_t i = entry; i < line.size(); ++i) {
            depth += line[i].normal[axis] < 0 ? 1 : -1;
            if (depth <= 0)
                return i;
        }
        return entry;
    }

    SampleBox around(const glm::dvec3& point, double reach) const
    {
        return SampleBox::between(point - reach, point + reach, m_grid);
    }

    /// A short way through may also clip the edge of a thick part. There the faces are at an angle, and the
    /// body of the part is near.
    bool isPlate(const Crossing& entry, const Crossing& exit, const glm::dvec3& middle) const
    {
        constexpr float kParallel = -0.97F; // to within 14°
        if (glm::dot(entry.normal, exit.normal) < kParallel)
            return true;
        bool hasBody = false;
        around(middle, m_thickness + 1).forEach([&](const glm::ivec3& sample) {
            hasBody = hasBody || m_before[m_grid.index(sample)] < 0;
        });
        return !hasBody;
    }

    /// Whether a face lacks a solid backing on both sides.
    bool isSheet(const glm::dvec3& point, int axis) const
    {
        for (const double side : {-1.0, 1.0}) {
            glm::dvec3 end = point;
            end[axis] += side * m_thickness / 2;
            bool isBacked = true;
            SampleBox::between(glm::min(point, end), glm::max(point, end), m_grid)
                .forEach([&](const glm::ivec3& sample) {
                    isBacked = isBacked && m_before[m_grid.index(sample)] <= 0;
                });
            if (isBacked)
                return false;
        }
        return true;
    }

    void addDisc(const glm::dvec3& centre, const glm::dvec3& normal, double thicknessNow)
    {
        constexpr double kRadius = 1.25; // enough to meet the discs of the next lines, on the steepest face
        const double growth = (m_thickness - thicknessNow) / 2;
        around(centre, m_thickness / 2 + DistanceGrid::kExactSamples).forEach([&](const glm::ivec3& sample) {
            const size_t index = m_grid.index(sample);
            // Bounded by the grown surface, so that the discs don't stick out at rims and bends.
            const double grown = m_before[index] - growth;
            if (m_grid.values[index] <= float(grown))
                return;
            const glm::dvec3 from = glm::dvec3(sample) - centre;
            const double height = glm::dot(from, normal);
            const double beyond = std::max(glm::length(from - height * normal) - kRadius, 0.0);
            const double disc = std::sqrt(height * height + beyond * beyond) - m_thickness / 2;
            m_grid.values[index] = std::min(m_grid.values[index], float(std::max(disc, grown)));
        });
    }

    DistanceGrid& m_grid;
    std::vector<float> m_before;
    bool m_isOpen;
    double m_thickness;
};

} // namespace

void thickenThinParts(const Crossings& crossings, bool isOpen, double thickness, DistanceGrid& grid)
{
    Thickener thickener(grid, isOpen, thickness);
    forEachLine(crossings, grid, std::bind_front(&Thickener::followLine, &thickener));
}

} // namespace meniscus
