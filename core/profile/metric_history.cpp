#include "core/profile/metric_history.h"

#include <cmath>
#include <ranges>

namespace meniscus {

void MetricHistory::add(double seconds, const std::vector<double>& values)
{
    m_curves.resize(values.size(), {m_times.size()});
    m_times.append(seconds);
    for (size_t metric = 0; metric < values.size(); ++metric)
        m_curves[metric].values.append(values[metric]);
}

void MetricHistory::rearrange(const QList<qsizetype>& origins)
{
    std::vector<Curve> curves;
    for (const qsizetype origin : isEmpty() ? QList<qsizetype>() : origins)
        curves.push_back(size_t(origin) < m_curves.size() ? m_curves[origin] : Curve{m_times.size()});
    m_curves = std::move(curves);
}

void MetricHistory::dropAfter(double seconds)
{
    const qsizetype rows = rowsUpTo(seconds * (1 + 1e-12));
    m_times.truncate(rows);
    for (auto& [firstRow, values] : m_curves) {
        firstRow = std::min(firstRow, rows);
        values.truncate(rows - firstRow);
    }
    changes.dropFrom(seconds * (1 - 1e-12));
}

QList<QPointF> MetricHistory::curve(size_t metric, const std::optional<Interval>& range) const
{
    if (metric >= m_curves.size())
        return {};
    const auto [first, end] = placesOf(m_curves[metric], range);
    QList<QPointF> points;
    points.reserve(end - first);
    for (qsizetype place = first; place < end; ++place)
        points.append(pointOf(m_curves[metric], place));
    return points;
}

QList<QPointF> MetricHistory::outline(size_t metric, const std::optional<Interval>& range) const
{
    if (metric >= m_curves.size())
        return {};
    const Curve& whole = m_curves[metric];
    const auto [first, end] = placesOf(whole, range);
    QList<QPointF> points;
    if (first > 0)
        points.append(pointOf(whole, 0));
    if (end - first <= kMostOutlinePoints)
        points += curve(metric, range);
    else
        for (const qsizetype place : whole.values.landmarks(first, end))
            points.append(pointOf(whole, place));
    if (end < whole.values.size())
        points.append(pointOf(whole, whole.values.size() - 1));
    return points;
}

std::pair<qsizetype, qsizetype> MetricHistory::placesOf(const Curve& of,
                                                        const std::optional<Interval>& range) const
{
    const qsizetype count = of.values.size();
    if (!range || count == 0)
        return {0, count};
    const qsizetype before = rowsUpTo(std::nextafter(range->from, -INFINITY)) - 1;
    const qsizetype first = std::clamp<qsizetype>(before - of.firstRow, 0, count - 1);
    return {first, std::clamp(rowsUpTo(range->to) + 1 - of.firstRow, first + 1, count)};
}

qsizetype MetricHistory::rowsUpTo(double seconds) const
{
    const auto rows = std::views::iota(0, int(m_times.size()));
    return std::ranges::partition_point(rows, [&](int row) { return m_times.at(row) <= seconds; }) -
           rows.begin();
}

QPointF MetricHistory::pointOf(const Curve& of, qsizetype place) const
{
    return {m_times.at(of.firstRow + place), of.values.at(place)};
}

} // namespace meniscus
