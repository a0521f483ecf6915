#include "core/tank/motion_table.h"

#include "core/error.h"

#include <glm/glm.hpp>

namespace meniscus::tank {

MotionTable::MotionTable(const QString& field, const QString& path)
{
    if (path.isEmpty())
        return;
    const QStringList names{"x_m", "y_m", "z_m", "rx_deg", "ry_deg", "rz_deg"};
    m_table = within(field, [&] { return loadTimeTable(path, names); });
    for (qsizetype i = 0; i < names.size(); ++i)
        if (const auto found = m_table->curves.find(names[i]); found != m_table->curves.end())
            m_curves[i] = &*found;
}

glm::dvec3 MotionTable::each(size_t first, double (SmoothCurve::*read)(double) const, double seconds) const
{
    glm::dvec3 values(0);
    for (int axis = 0; axis < 3; ++axis)
        if (const SmoothCurve* curve = m_curves[first + axis])
            values[axis] = (curve->*read)(seconds);
    return values;
}

glm::dmat3 MotionTable::turnAt(double seconds) const
{
    const glm::dvec3 angles = glm::radians(each(3, &SmoothCurve::at, seconds));
    return turnAbout({0, angles.y, 0}) * turnAbout({0, 0, angles.z}) * turnAbout({angles.x, 0, 0});
}

glm::dvec3 MotionTable::ownSpinAt(double seconds) const
{
    const glm::dvec3 angles = glm::radians(each(3, &SmoothCurve::at, seconds));
    const glm::dvec3 rates = glm::radians(each(3, &SmoothCurve::rateAt, seconds));
    const glm::dvec3 beforeRoll =
        glm::dvec3(0, rates.y, 0) * turnAbout({0, 0, angles.z}) + glm::dvec3(0, 0, rates.z);
    return beforeRoll * turnAbout({angles.x, 0, 0}) + glm::dvec3(rates.x, 0, 0);
}

double MotionTable::topSpeed(double from, double to, double radius) const
{
    std::array<double, 6> rates{};
    for (size_t i = 0; i < rates.size(); ++i)
        rates[i] = m_curves[i] ? m_curves[i]->topRate(from, to) : 0;
    return std::hypot(rates[0], rates[1], rates[2]) + glm::radians(rates[3] + rates[4] + rates[5]) * radius;
}

double MotionTable::frequency(double from, double to) const
{
    // A column that holds only an instrument's noise has no say.
    constexpr double kLeastShare = 0.05;
    const auto spanOf = [&](size_t i) {
        return m_curves[i] ? m_curves[i]->range().second - m_curves[i]->range().first : 0;
    };
    double highest = 0;
    for (const size_t first : {0, 3}) {
        const std::array spans{spanOf(first), spanOf(first + 1), spanOf(first + 2)};
        for (size_t axis = 0; axis < 3; ++axis)
            if (spans[axis] > kLeastShare * std::ranges::max(spans) &&
                m_curves[first + axis]->topRate(from, to) > 0)
                highest = std::max(highest, m_curves[first + axis]->frequency());
    }
    return highest;
}

glm::dvec3 MotionTable::turningAxes() const
{
    glm::dvec3 axes(0);
    for (int axis = 0; axis < 3; ++axis)
        axes[axis] = m_curves[3 + axis] && m_curves[3 + axis]->range() != std::pair(0.0, 0.0);
    return axes;
}

} // namespace meniscus::tank
