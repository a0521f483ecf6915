// Two columns of a measured table, laid over the chart of a metric.
#pragma once

#include "core/profile/chart.h"
#include "core/table/measured_table.h"

#include <array>
#include <memory>

namespace meniscus {

class Overlay
{
public:
    /// A value of the column lands at value × scale + shift.
    struct Axis
    {
        size_t column = 0;
        double scale = 1;
        double shift = 0;
    };
    using Axes = std::array<Axis, 2>; ///< x and y

    Overlay(QString path, std::shared_ptr<const MeasuredTable> table, const Axes& axes);

    const QString& path() const { return m_path; }
    const std::shared_ptr<const MeasuredTable>& table() const { return m_table; }
    const Axes& axes() const { return m_axes; }
    /// By rising x, without the rows that have a gap in either column.
    const QList<QPointF>& points() const { return m_points; }

    /// Adds the points to a chart of one curve, with their RMS difference from it over the range of x.
    Chart over(Chart chart) const;

    /// The table's doubts, and those about these columns on this chart.
    QStringList doubts(const Chart& chart) const;

private:
    QString describeAxis(const Axis& axis) const;

    QString m_path;
    std::shared_ptr<const MeasuredTable> m_table;
    Axes m_axes;
    QList<QPointF> m_points;
    bool m_wasInOrder = true;
};

struct CurveDifference
{
    double rms = 0;
    qsizetype count = 0; ///< of the points that lie within the curve's span
};

/// At each of `points`, from a curve that is straight between its own. Both are by rising x.
CurveDifference differenceFrom(std::span<const QPointF> curve, std::span<const QPointF> points);

} // namespace meniscus
