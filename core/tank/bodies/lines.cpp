#include "core/tank/bodies/lines.h"

#include "core/tank/bodies/roots.h"

namespace meniscus::tank {
namespace {

constexpr int kDrawnPieces = 32;

/// A line with weight, from its anchor on. Forces are the parts of its tension, in N.
class Catenary
{
public:
    Catenary(const Line& line, const glm::dvec3& end)
        : m_line(line), m_rigidity(line.stiffness * line.length), m_rise(end.y - line.anchor.y)
    {
        const glm::dvec3 level(end.x - line.anchor.x, 0, end.z - line.anchor.z);
        m_span = glm::length(level);
        m_onwards = m_span > 0 ? level / m_span : glm::dvec3(1, 0, 0);
        const double weight = line.weight * line.length;
        const auto overshoot = [&](double logLevel) {
            hang(std::exp(logLevel));
            return reached(line.length).x - m_span;
        };
        overshoot(findRoot(overshoot, std::log(1e-9 * weight), std::log(line.stiffness * m_span + weight)));
    }

    glm::dvec3 force() const { return -m_level * m_onwards - glm::dvec3(0, upwardAt(m_line.length), 0); }

    /// What has no room on the floor lies there in a heap.
    glm::dvec3 placeAt(double along) const
    {
        const glm::dvec2 place = reached(along);
        return m_line.anchor + m_onwards * (place.x * m_span / reached(m_line.length).x) +
               glm::dvec3(0, place.y, 0);
    }

private:
    /// Of a part that hangs from this height and just touches the floor.
    double weightHungFrom(double height) const
    {
        const double work = 2 * m_rigidity * m_line.weight * std::max(height, 0.0),
                     sum = m_rigidity + m_level;
        const double excess = work / (sum + std::sqrt(sum * sum + work));
        return std::sqrt(excess * (excess + 2 * m_level));
    }

    /// Finds the shape that has this level part of the tension, and the right rise.
    void hang(double level)
    {
        m_level = level;
        const double height = std::max(m_line.anchor.y, 0.0), weight = m_line.weight * m_line.length;
        m_atAnchor = -weightHungFrom(height);
        m_lying =
            std::max(m_line.length + (m_atAnchor - weightHungFrom(height + m_rise)) / m_line.weight, 0.0);
        if (m_lying > 0)
            return;
        const auto overshoot = [&](double upward) {
            m_atAnchor = upward;
            return riseTo(m_line.length) - m_rise;
        };
        const double most = m_line.stiffness * std::abs(m_rise) + weight;
        overshoot(findRoot(overshoot, -most, most));
    }

    /// Of the length up to here, the part that lies on the floor.
    double lyingUpTo(double along) const
    {
        return std::clamp(along + m_atAnchor / m_line.weight, 0.0, m_lying);
    }
    double upwardAt(double along) const { return m_atAnchor + m_line.weight * (along - lyingUpTo(along)); }

    double riseTo(double along) const
    {
        const double upward = upwardAt(along);
        return (along - lyingUpTo(along)) * (upward + m_atAnchor) *
               (1 / (std::hypot(m_level, upward) + std::hypot(m_level, m_atAnchor)) + 0.5 / m_rigidity);
    }

    glm::dvec2 reached(double along) const
    {
        const double turned = std::asinh(upwardAt(along) / m_level) - std::asinh(m_atAnchor / m_level);
        return {m_level * (turned / m_line.weight + along / m_rigidity) + lyingUpTo(along), riseTo(along)};
    }

    const Line& m_line;
    double m_rigidity; ///< N
    double m_rise;
    double m_span = 0;
    glm::dvec3 m_onwards{0};
    double m_level = 0;
    double m_atAnchor = 0; ///< upward
    double m_lying = 0;    ///< m
};

} // namespace

LinePull pullOf(const Line& line, const glm::dvec3& end)
{
    if (line.weight == 0) {
        const double distance = glm::distance(line.anchor, end);
        return {distance > 0 ? (line.anchor - end) / distance : glm::dvec3(0),
                line.stiffness * (distance - line.length), line.stiffness};
    }
    const glm::dvec3 force = Catenary(line, end).force();
    const double tension = glm::length(force), nudge = 1e-4 * line.length;
    const double further = glm::length(Catenary(line, end - force * (nudge / tension)).force());
    return {force / tension, tension, std::max(further - tension, 0.0) / nudge};
}

std::vector<glm::dvec3> pathOf(const Line& line, const glm::dvec3& end)
{
    if (line.weight == 0 && (line.pushes || glm::distance(line.anchor, end) >= line.length))
        return {line.anchor, end};
    // A slack one is drawn as if it had a little weight.
    Line hanging = line;
    if (line.weight == 0) {
        hanging.weight = 1e-6;
        hanging.stiffness = 1;
    }
    const Catenary catenary(hanging, end);
    std::vector<glm::dvec3> path(kDrawnPieces + 1);
    for (int i = 0; i <= kDrawnPieces; ++i)
        path[i] = catenary.placeAt(line.length * i / kDrawnPieces);
    return path;
}

} // namespace meniscus::tank
