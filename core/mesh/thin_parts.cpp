#include "core/mesh/sampling.h"

namespace meniscus {
namespace {

/// Finds the thin places along each line of samples.
class ThinPartFinder
{
public:
    ThinPartFinder(const DistanceGrid& grid, const std::vector<uint8_t>& inside, bool isOpen,
                   double thickness)
        : m_grid(grid), m_inside(inside), m_isOpen(isOpen), m_thickness(thickness)
    {
    }

    double area() const { return m_area; }

    void followLine(int axis, const glm::ivec3& first, std::span<const Crossing> line)
    {
        const auto pointAt = [&](double position) {
            glm::dvec3 point(first);
            point[axis] = position;
            return point;
        };
        for (size_t i = 0; i < line.size(); ++i) {
            const Crossing& entry = line[i];
            const double facing = std::abs(entry.normal[axis]);
            const size_t last = exitOf(line, i, axis);
            const double length = line[last].position - entry.position;
            const bool isPaired = last > i && length * facing < m_thickness;
            const glm::dvec3 middle = pointAt(entry.position + (isPaired ? length / 2 : 0));
            // A face has an axis within 55° of its normal, and the lines along that one see to it.
            if (facing > 0.55 && middle[axis] >= 0 && middle[axis] < m_grid.size[axis] &&
                (isPaired ? isPlate(entry, line[last], middle) : m_isOpen && isSheet(middle, axis)))
                m_area += facing;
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
            hasBody = hasBody || m_inside[m_grid.index(sample)];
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
                .forEach(
                    [&](const glm::ivec3& sample) { isBacked = isBacked && m_inside[m_grid.index(sample)]; });
            if (isBacked)
                return false;
        }
        return true;
    }

    const DistanceGrid& m_grid;
    const std::vector<uint8_t>& m_inside;
    bool m_isOpen;
    double m_thickness;
    double m_area = 0;
};

} // namespace

double areaOfThinParts(const Crossings& crossings, const std::vector<uint8_t>& inside, bool isOpen,
                       double thickness, const DistanceGrid& grid)
{
    ThinPartFinder finder(grid, inside, isOpen, thickness);
    forEachLine(crossings, grid, std::bind_front(&ThinPartFinder::followLine, &finder));
    return finder.area();
}

} // namespace meniscus
