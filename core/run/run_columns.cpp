#include "core/run/run_columns.h"

#include "core/files.h"
#include "core/table/csv_rows.h"
#include "core/text.h"

#include <cmath>
#include <numeric>

namespace meniscus {

const std::vector<double>& RunColumns::of(const QString& key) const
{
    static const std::vector<double> none;
    const qsizetype index = keys.indexOf(key);
    return index < 0 ? none : values[index];
}

QList<QPointF> RunColumns::curve(const QString& key, double from) const
{
    const std::vector<double>& times = of("time_s");
    const std::vector<double>& column = of(key);
    QList<QPointF> points;
    for (size_t i = 0; i < std::min(times.size(), column.size()); ++i)
        if (std::isfinite(times[i] + column[i]) && times[i] >= from)
            points.append({times[i], column[i]});
    std::ranges::stable_sort(points, {}, &QPointF::x);
    return points;
}

double RunColumns::settledMean(const QString& key) const
{
    const std::vector<double>& all = of(key);
    const auto first = all.begin() + std::ssize(all) / 10;
    return all.empty() ? NAN : std::accumulate(first, all.end(), 0.0) / double(all.end() - first);
}

RunColumns readRunColumns(const QString& path, const QStringList& only)
{
    constexpr qint64 kMaxTableBytes = 500'000'000;
    const QString text = textOf(readPlainFile(path, kMaxTableBytes));
    CsvRows rows(QStringView(text).first(text.lastIndexOf('\n') + 1), ',');
    RunColumns columns;
    CsvRow row;
    if (!rows.next(row))
        return columns;
    const qsizetype width = row.cells.size();
    std::vector<qsizetype> kept;
    for (qsizetype i = 0; i < width; ++i) {
        if (const QString key = unguardedCell(row.cells[i]); only.isEmpty() || only.contains(key)) {
            columns.keys.append(key);
            kept.push_back(i);
        }
    }
    columns.values.resize(kept.size());
    while (rows.next(row))
        for (size_t i = 0; i < kept.size() && row.cells.size() == width; ++i)
            columns.values[i].push_back(csvNumber(row.cells[kept[i]], '.').value_or(NAN));
    return columns;
}

QString unguardedCell(const QString& cell)
{
    const bool isGuarded =
        cell.size() > 1 && cell[0] == u'\'' && QStringView(u"=+-@\t\r\n").contains(cell[1]);
    return cell.sliced(isGuarded ? 1 : 0);
}

} // namespace meniscus
