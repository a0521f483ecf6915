#include "core/profile/chart.h"

#include "core/table/csv_writer.h"
#include "core/text.h"

#include <algorithm>
#include <cmath>

namespace meniscus {
namespace {

QString headerOf(const Chart::Axis& axis)
{
    return axis.column.isEmpty() ? axis.title() : axis.column;
}

} // namespace

std::span<const QPointF> Chart::pointsInRange(const Series& of, qsizetype margin) const
{
    const std::span<const QPointF> all(of.points.constData(), of.points.size());
    if (!x.range || of.kind == Kind::Level)
        return all;
    const auto first = std::ranges::lower_bound(all, x.range->from, {}, &QPointF::x);
    const auto last = std::ranges::upper_bound(first, all.end(), x.range->to, {}, &QPointF::x);
    return {first - std::min<qsizetype>(margin, first - all.begin()),
            last + std::min<qsizetype>(margin, all.end() - last)};
}

QByteArray formatCsv(const Chart& chart)
{
    QStringList names;
    std::vector<std::span<const QPointF>> columns;
    for (const Chart::Series& series : chart.series) {
        if (series.kind == Chart::Kind::Level)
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
        addRow({"series", csvField(headerOf(chart.x)), csvField(headerOf(chart.y))});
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
