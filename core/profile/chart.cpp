#include "core/profile/chart.h"

#include "core/table/csv_writer.h"
#include "core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace meniscus {
namespace {

QString headerOf(const Chart::Axis& axis)
{
    return axis.column.isEmpty() ? axis.title() : axis.column;
}

} // namespace

int Chart::lineColor(size_t series)
{
    static constexpr std::array kOrder{0, 7, 2, 4, 5, 6, 12, 1, 10, 8, 3, 14, 9, 13, 11};
    return kOrder[series % kOrder.size()];
}

bool Chart::isNamedByAxis(const Series& one) const
{
    return one.name == axisOf(one.plot).label && one.figure.isEmpty() && one.kind != Kind::Key &&
           std::ranges::count(series, one.plot, &Series::plot) == 1;
}

Chart Chart::plot(size_t index) const
{
    Chart part = *this;
    part.y = axisOf(index);
    part.lower.clear();
    std::erase_if(part.series, [index](const Series& each) { return each.plot != index; });
    if (index > 0) {
        for (Marker& marker : part.markers)
            marker.text.clear();
        for (Band& band : part.bands)
            band.text.clear();
    }
    return part;
}

std::span<const QPointF> Chart::pointsInRange(const Series& of, qsizetype margin) const
{
    const std::span<const QPointF> all = pointsWithin(of.points, {});
    if (of.kind == Kind::Level || of.kind == Kind::Path)
        return all;
    const std::span<const QPointF> inner = pointsWithin(of.points, x.range);
    const qsizetype first = inner.data() - all.data();
    return {all.begin() + std::max<qsizetype>(first - margin, 0),
            all.begin() + std::min<qsizetype>(first + std::ssize(inner) + margin, std::ssize(all))};
}

std::span<const QPointF> pointsWithin(const QList<QPointF>& points, const std::optional<Interval>& range)
{
    const std::span<const QPointF> all(points.constData(), points.size());
    if (!range)
        return all;
    const auto first = std::ranges::lower_bound(all, range->from, {}, &QPointF::x);
    return {first, std::ranges::upper_bound(first, all.end(), range->to, {}, &QPointF::x)};
}

QByteArray formatCsv(const Chart& chart)
{
    QStringList names;
    std::vector<std::span<const QPointF>> columns;
    for (const Chart::Series& series : chart.series) {
        if (series.kind == Chart::Kind::Level || series.kind == Chart::Kind::Key)
            continue;
        names.append(csvField(series.column.isEmpty() ? series.name : series.column));
        columns.push_back(chart.pointsInRange(series));
    }
    const auto xText = [&](QPointF point) {
        return chart.categories.empty() ? exactNumber(point.x())
                                        : csvField(chart.categories.at(size_t(point.x())).name);
    };
    QByteArray csv;
    const auto addRow = [&](const QStringList& fields) { csv += fields.join(',').toUtf8() + '\n'; };
    const auto sharesX = [&](auto column) {
        return std::ranges::equal(column, columns.front(), {}, &QPointF::x, &QPointF::x);
    };

    if (!std::ranges::all_of(columns, sharesX)) {
        addRow({"series", csvField(headerOf(chart.x)),
                chart.lower.empty() ? csvField(headerOf(chart.y)) : "value"});
        for (qsizetype i = 0; i < names.size(); ++i)
            for (const QPointF point : columns[i])
                addRow({names[i], xText(point), exactNumber(point.y())});
        return csv;
    }
    addRow(QStringList{csvField(headerOf(chart.x))} + names);
    for (size_t row = 0; !columns.empty() && row < columns.front().size(); ++row) {
        QStringList fields{xText(columns.front()[row])};
        for (const auto column : columns)
            fields.append(std::isnan(column[row].y()) ? QString() : exactNumber(column[row].y()));
        addRow(fields);
    }
    return csv;
}

QString costText(double ms)
{
    return QString::number(ms, 'f', std::abs(ms) < 10 ? 2 : std::abs(ms) < 100 ? 1 : 0);
}

} // namespace meniscus
