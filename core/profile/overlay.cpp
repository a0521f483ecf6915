#include "core/profile/overlay.h"

#include "core/table/column_meaning.h"
#include "core/text.h"

#include <QFileInfo>

#include <algorithm>
#include <cmath>

namespace meniscus {
namespace {

/// More dots than this would hide the curve under them, so they are joined into a line.
constexpr size_t kMostDots = 200;
constexpr int kMeasuredColor = 7;
/// No chart can scale its axis to a range that is not finite.
constexpr double kLargestPlotted = 1e100;

} // namespace

Overlay::Overlay(QString path, std::shared_ptr<const MeasuredTable> table, const Axes& axes)
    : m_path(std::move(path)), m_table(std::move(table)), m_axes(axes)
{
    const auto valueOf = [this](const Axis& axis, size_t row) {
        return m_table->columns.at(axis.column).values[row] * axis.scale + axis.shift;
    };
    for (size_t row = 0; row < m_table->columns.front().values.size(); ++row) {
        const QPointF point(valueOf(axes[0], row), valueOf(axes[1], row));
        if (std::abs(point.x()) < kLargestPlotted && std::abs(point.y()) < kLargestPlotted)
            m_points.append(point);
    }
    m_wasInOrder = std::ranges::is_sorted(m_points, {}, &QPointF::x);
    if (!m_wasInOrder)
        std::ranges::stable_sort(m_points, {}, &QPointF::x);
}

Chart Overlay::over(Chart chart) const
{
    Chart::Series measured{"Measured", Chart::Kind::Dots, kMeasuredColor, m_points, "measured"};
    measured.namesItsX = true;
    const std::span<const QPointF> shown = chart.pointsInRange(measured);
    const auto [rms, count] = differenceFrom(std::as_const(chart.series.front().points), shown);
    if (shown.size() > kMostDots)
        measured.kind = Chart::Kind::Line;

    const QString difference =
        ("RMS difference " + QString::number(rms, 'g', rms < 999 ? 3 : 5) + ' ' + chart.y.unit).trimmed();
    chart.legendHeading = count > 0 ? difference : "No times in common";
    chart.caption = QString("%1 against %2, from %3")
                        .arg(describeAxis(m_axes[1]), describeAxis(m_axes[0]), QFileInfo(m_path).fileName());
    if (count > 0)
        chart.caption.prepend(
            QString("%1 at %2 of %3 points; ")
                .arg(difference, groupedNumber(double(count)), groupedNumber(double(m_points.size()))));
    chart.series.front().figure.clear();
    chart.series.insert(chart.series.begin(), measured); // so that the run is drawn on top
    return chart;
}

QStringList Overlay::doubts(const Chart& chart) const
{
    QStringList doubts;
    for (size_t i = 0; i < m_axes.size(); ++i) {
        const MeasuredTable::Column& column = m_table->columns[m_axes[i].column];
        const QString& unit = (i == 0 ? chart.x : chart.y).unit;
        const QString own = unitOf(column);
        if (!own.isEmpty() && !unit.isEmpty() && own != unit && m_axes[i].scale == 1 &&
            unitFactor(own, unit) != 1)
            doubts.append(
                QString("%1 is in %2, and the chart in %3. Check its scale.").arg(column.name, own, unit));
    }
    if (const qsizetype gaps = std::ssize(m_table->columns.front().values) - m_points.size(); gaps > 0)
        doubts.append(QString("Rows without a usable number in both columns are left out: %1.")
                          .arg(groupedNumber(double(gaps))));
    if (!m_wasInOrder)
        doubts.append("The times do not rise from row to row, so the points are sorted.");
    return doubts + m_table->doubts;
}

QString Overlay::describeAxis(const Axis& axis) const
{
    QString text = m_table->columns[axis.column].name;
    if (axis.scale != 1)
        text += " × " + exactNumber(axis.scale);
    if (axis.shift != 0)
        text += (axis.shift < 0 ? " − " : " + ") + exactNumber(std::abs(axis.shift));
    return text;
}

CurveDifference differenceFrom(std::span<const QPointF> curve, std::span<const QPointF> points)
{
    double squares = 0;
    qsizetype count = 0;
    auto next = curve.begin();
    for (const QPointF point : points) {
        next = std::find_if(next, curve.end(), [&](QPointF known) { return known.x() >= point.x(); });
        if (next == curve.end())
            break;
        double value = next->y();
        if (next->x() > point.x()) {
            if (next == curve.begin())
                continue;
            const QPointF last = next[-1];
            value = std::lerp(last.y(), next->y(), (point.x() - last.x()) / (next->x() - last.x()));
        }
        squares += (value - point.y()) * (value - point.y());
        ++count;
    }
    return {count > 0 ? std::sqrt(squares / double(count)) : 0, count};
}

} // namespace meniscus
