#include "core/study/run_columns.h"

#include "core/error.h"
#include "core/files.h"
#include "core/profile/csv_rows.h"

#include <QFileInfo>

#include <cmath>
#include <numeric>

namespace meniscus {

const std::vector<double>& RunColumns::of(const QString& key) const
{
    static const std::vector<double> none;
    const qsizetype index = keys.indexOf(key);
    return index < 0 ? none : values[index];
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
    const QByteArray bytes = readPlainFile(path, kMaxTableBytes);
    CsvRows rows({bytes.constData(), size_t(bytes.lastIndexOf('\n') + 1)}, ',');
    const auto next = [&](CsvRow& row) {
        const bool hasRow = rows.next(row);
        if (hasRow && row.cells.back().ends_with('\r'))
            row.cells.back().pop_back();
        return hasRow;
    };
    RunColumns columns;
    CsvRow row;
    if (!next(row))
        return columns;
    const size_t width = row.cells.size();
    std::vector<size_t> kept;
    for (size_t i = 0; i < width; ++i) {
        if (const QString key = unguardedCell(row.cells[i]); only.isEmpty() || only.contains(key)) {
            columns.keys.append(key);
            kept.push_back(i);
        }
    }
    columns.values.resize(kept.size());
    while (next(row))
        for (size_t i = 0; i < kept.size() && row.cells.size() == width; ++i)
            columns.values[i].push_back(csvNumber(row.cells[kept[i]], '.').value_or(NAN));
    return columns;
}

QString unguardedCell(std::string_view cell)
{
    const bool isGuarded = cell.size() > 1 && cell[0] == '\'' &&
                           std::string_view("=+-@\t\r\n").find(cell[1]) != std::string_view::npos;
    return QString::fromUtf8(cell.substr(isGuarded ? 1 : 0));
}

QByteArray readPlainFile(const QString& path, qint64 maxBytes)
{
    const QFileInfo file(path);
    if (file.exists() && !file.isFile())
        throw badInput(path + ": is not a plain file. Copy the folder again.");
    return readFile(path, maxBytes);
}

} // namespace meniscus
