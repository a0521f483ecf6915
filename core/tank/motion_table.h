// Motion in six freedoms, as a table gives it.
#pragma once

#include "core/table/time_table.h"
#include "core/tank/shape.h"

#include <array>

namespace meniscus::tank {

/// Its angles turn about x, then z, then y, as those in a body's columns do.
class MotionTable
{
public:
    /// With no path, it stands still. Throws, naming `field`, if the file is no such table.
    MotionTable(const QString& field, const QString& path);
    MotionTable() = default;

    bool isGiven() const { return m_table != nullptr; }
    QStringList doubts() const { return m_table ? m_table->doubts : QStringList(); }

    glm::dvec3 shiftAt(double seconds) const { return each(0, &SmoothCurve::at, seconds); }
    glm::dvec3 velocityAt(double seconds) const { return each(0, &SmoothCurve::rateAt, seconds); }
    glm::dmat3 turnAt(double seconds) const;
    /// In rad/s, along the axes that turn with it.
    glm::dvec3 ownSpinAt(double seconds) const;

    /// Between two times, of any point within `radius` of the pivot, in m/s.
    double topSpeed(double from, double to, double radius) const;
    /// The highest of its columns' that move between two times, in Hz.
    double frequency(double from, double to) const;
    /// 1 for each axis that it ever turns about.
    glm::dvec3 turningAxes() const;

private:
    /// Of the three columns from `first` on.
    glm::dvec3 each(size_t first, double (SmoothCurve::*read)(double) const, double seconds) const;

    std::shared_ptr<const TimeTable> m_table;
    std::array<const SmoothCurve*, 6> m_curves{}; ///< null where it has no such column
};

} // namespace meniscus::tank
