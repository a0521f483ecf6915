#include "core/tank/profile.h"

#include "core/error.h"
#include "core/text.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <numeric>

namespace meniscus::tank {
namespace {

/// Of a profile's size. Corners that are nearer than this to each other or to an edge touch it.
constexpr double kTouchingShare = 1e-9;

/// Twice the area of a triangle, which is positive if it is anticlockwise.
double twiceArea(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// From 0 to 1, where an edge is nearest to a point.
double nearestOnEdge(const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point)
{
    return std::clamp(glm::dot(point - from, to - from) / glm::dot(to - from, to - from), 0.0, 1.0);
}

glm::dvec2 outOfEdge(const glm::dvec2& from, const glm::dvec2& to)
{
    return glm::normalize(glm::dvec2(to.y - from.y, from.x - to.x));
}

/// Of the edges from a to b and from c to d.
bool edgesMeet(const glm::dvec2& a, const glm::dvec2& b, const glm::dvec2& c, const glm::dvec2& d,
               double touch)
{
    const auto touches = [&](const glm::dvec2& from, const glm::dvec2& to, const glm::dvec2& point) {
        return glm::distance(point, glm::mix(from, to, nearestOnEdge(from, to, point))) < touch;
    };
    // Along one line, the signs of the areas are only those of their rounding.
    const glm::dvec2 gap = glm::max(glm::min(a, b) - glm::max(c, d), glm::min(c, d) - glm::max(a, b));
    return touches(a, b, c) || touches(a, b, d) || touches(c, d, a) || touches(c, d, b) ||
           (std::max(gap.x, gap.y) <= 0 && twiceArea(a, b, c) * twiceArea(a, b, d) < 0 &&
            twiceArea(c, d, a) * twiceArea(c, d, b) < 0);
}

QString edgeText(const glm::dvec2& from, const glm::dvec2& to)
{
    return QString("from [%1, %2] to [%3, %4]")
        .arg(readableNumber(from.x), readableNumber(from.y), readableNumber(to.x), readableNumber(to.y));
}

void requireSimple(const std::vector<glm::dvec2>& corners, double size)
{
    const size_t count = corners.size();
    double widest = 0;
    for (size_t i = 2; i < count; ++i)
        widest = std::max(widest, std::abs(twiceArea(corners[0], corners[i - 1], corners[i])));
    if (widest <= kTouchingShare * size * size)
        throw badInput(R"("profile" has no area, as its corners lie on one line. Move one off that line.)");
    for (size_t i = 0; i < count; ++i) {
        for (size_t j = i + 2; j < count - size_t(i == 0); ++j) {
            const glm::dvec2& end = corners[(j + 1) % count];
            if (edgesMeet(corners[i], corners[i + 1], corners[j], end, kTouchingShare * size))
                throw badInput(QString(R"("profile": the edge %1 crosses or touches the one %2. List the )"
                                       "corners in their order round the outline.")
                                   .arg(edgeText(corners[i], corners[i + 1]), edgeText(corners[j], end)));
        }
    }
}

} // namespace

bool Profile::Window::hides(const glm::dvec2& from, const glm::dvec2& to) const
{
    return glm::any(glm::lessThan(glm::max(from, to), min)) ||
           glm::any(glm::greaterThan(glm::min(from, to), max));
}

Profile::Profile(std::vector<glm::dvec2> corners) : m_corners(std::move(corners))
{
    glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
    for (const glm::dvec2& corner : m_corners) {
        low = glm::min(low, corner);
        high = glm::max(high, corner);
    }
    const double size = glm::distance(low, high);
    const auto areSame = [&](const glm::dvec2& a, const glm::dvec2& b) {
        return glm::distance(a, b) <= kTouchingShare * size;
    };
    m_corners.erase(std::ranges::unique(m_corners, areSame).begin(), m_corners.end());
    if (m_corners.size() > 1 && areSame(m_corners.front(), m_corners.back()))
        m_corners.pop_back();
    if (m_corners.size() < 3)
        throw badInput(R"("profile" has fewer than 3 different corners. Give at least 3, as in )"
                       "[[1,0],[3,0],[3,0.1]].");
    if (m_corners.size() > kMostProfileCorners)
        throw badInput(
            QString(R"("profile" has %1 corners, and the limit is %2. Leave some out, or split it )"
                    "into several prisms.")
                .arg(m_corners.size())
                .arg(kMostProfileCorners));
    requireSimple(m_corners, size);

    m_middle = (low + high) / 2.0;
    m_halfSize = (high - low) / 2.0;
    for (glm::dvec2& corner : m_corners)
        corner -= m_middle;
    if (area() < 0)
        std::ranges::reverse(m_corners);
}

double Profile::area() const
{
    double sum = 0;
    for (size_t i = 0; i < m_corners.size(); ++i)
        sum += twiceArea({0, 0}, m_corners[i], after(i)) / 2;
    return sum;
}

bool Profile::isConvex() const
{
    for (size_t i = 0; i < m_corners.size(); ++i)
        if (twiceArea(m_corners[i], after(i), after(i + 1)) < -kTouchingShare * m_halfSize.x * m_halfSize.y)
            return false;
    return true;
}

bool Profile::hasFormOf(const Profile& other) const
{
    const double touch = kTouchingShare * (glm::length(m_halfSize) + glm::length(m_middle));
    return std::ranges::equal(m_corners, other.m_corners, [&](const glm::dvec2& a, const glm::dvec2& b) {
        return glm::distance(a, b) < touch;
    });
}

glm::dvec3 Profile::wayOut(const glm::dvec2& point, const Window& window) const
{
    const glm::dvec2 seen = glm::clamp(point, window.min, window.max);
    bool isInside = false;
    double least = HUGE_VAL;
    size_t nearest = 0;
    for (size_t i = 0; i < m_corners.size(); ++i) {
        const glm::dvec2 &from = m_corners[i], &to = after(i);
        if ((from.x > seen.x) != (to.x > seen.x) && (twiceArea(from, to, seen) > 0) == (to.x > from.x))
            isInside = !isInside;
        const glm::dvec2 offset = point - glm::mix(from, to, nearestOnEdge(from, to, point));
        if (glm::dot(offset, offset) < least && !window.hides(from, to)) {
            least = glm::dot(offset, offset);
            nearest = i;
        }
    }
    const glm::dvec2 &from = m_corners[nearest], &to = after(nearest);
    const double share = nearestOnEdge(from, to, point), distance = (isInside ? -1 : 1) * std::sqrt(least);
    const bool isAtCorner = (share == 0 || share == 1) && least > 0;
    return {isAtCorner ? (point - glm::mix(from, to, share)) / distance : outOfEdge(from, to), distance};
}

double Profile::thinLength(double thickness, const Window& window) const
{
    // Faces that meet at over 25° make a ridge, which the grid has well enough by its distances.
    constexpr double kLeastFacing = 0.9;
    double sum = 0;
    for (size_t i = 0; i < m_corners.size(); ++i) {
        for (size_t j = 0; j < m_corners.size() && !window.hides(m_corners[i], after(i)); ++j) {
            const glm::dvec2 out = outOfEdge(m_corners[i], after(i)), along(-out.y, out.x);
            if (window.hides(m_corners[j], after(j)) ||
                glm::dot(out, outOfEdge(m_corners[j], after(j))) > -kLeastFacing)
                continue;
            // The other edge runs backwards along this one, at a depth that changes evenly.
            const glm::dmat2 axes(along, -out);
            const glm::dvec2 start = (after(j) - m_corners[i]) * axes,
                             end = (m_corners[j] - m_corners[i]) * axes;
            const double slope = (end.y - start.y) / (end.x - start.x);
            double from = std::max(start.x, 0.0), to = std::min(end.x, glm::distance(m_corners[i], after(i)));
            if (slope != 0) {
                const double surface = start.x - start.y / slope, deepest = surface + thickness / slope;
                from = std::max(from, std::min(surface, deepest));
                to = std::min(to, std::max(surface, deepest));
            } else if (start.y < 0 || start.y > thickness) {
                continue;
            }
            sum += std::max(to - from, 0.0);
        }
    }
    return sum;
}

/// By clipping ears, the roundest first, so that corners along one line make no sliver.
std::vector<glm::uvec3> Profile::triangles() const
{
    const double touch = kTouchingShare * m_halfSize.x * m_halfSize.y;
    std::vector<unsigned> left(m_corners.size());
    std::iota(left.begin(), left.end(), 0);
    const auto earAt = [&](size_t i) {
        return glm::uvec3(left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]);
    };
    const auto roundness = [&](const glm::uvec3& ear) {
        const glm::dvec2 &a = m_corners[ear.x], &b = m_corners[ear.y], &c = m_corners[ear.z];
        const auto isInTheWay = [&](unsigned other) {
            const glm::dvec2& point = m_corners[other];
            return other != ear.x && other != ear.y && other != ear.z &&
                   std::min({twiceArea(a, b, point), twiceArea(b, c, point), twiceArea(c, a, point)}) >
                       -touch;
        };
        const double squares = glm::dot(b - a, b - a) + glm::dot(c - b, c - b) + glm::dot(a - c, a - c);
        return std::ranges::any_of(left, isInTheWay) ? -1 : twiceArea(a, b, c) / squares;
    };
    std::vector<glm::uvec3> triangles;
    while (left.size() > 2) {
        std::vector<double> worths;
        worths.reserve(left.size());
        for (size_t i = 0; i < left.size(); ++i)
            worths.push_back(roundness(earAt(i)));
        const auto best = std::ranges::max_element(worths) - worths.begin();
        triangles.push_back(earAt(best));
        left.erase(left.begin() + best);
    }
    return triangles;
}

} // namespace meniscus::tank
