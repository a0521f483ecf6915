#include "core/text.h"

#include <QLocale>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace meniscus {
namespace {

qsizetype editDistance(const QString& from, const QString& to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype j = 1; j <= to.size(); ++j) {
            const qsizetype replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = row[j];
            row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
        }
    }
    return row.back();
}

/// A key typed without its prefix, such as "gravity", is near to "physics.gravity".
qsizetype distanceToKey(const QString& typed, const QString& key)
{
    return std::min(editDistance(typed, key), editDistance(typed.section('.', -1), key.section('.', -1)) + 2);
}

} // namespace

QString exactNumber(double number)
{
    const bool whole = std::abs(number) < 1e15 && number == std::round(number);
    return whole ? QString::number(qint64(number))
                 : QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QString groupedNumber(double count)
{
    return QLocale(QLocale::English).toString(count, 'f', 0);
}

QString byteSize(double bytes)
{
    const QStringList units{"bytes", "kB", "MB", "GB", "TB", "PB"};
    qsizetype unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit)
        bytes /= 1000;
    return QString::number(bytes, 'g', 3) + ' ' + units[unit];
}

QString duration(double seconds)
{
    const qint64 whole = std::llround(seconds);
    if (whole < 60)
        return QString("%1 s").arg(whole);
    if (whole < 3600)
        return QString("%1 min %2 s").arg(whole / 60).arg(whole % 60, 2, 10, QChar('0'));
    return QString("%1 h %2 min").arg(whole / 3600).arg(whole / 60 % 60, 2, 10, QChar('0'));
}

QString suggestion(const QString& unknown, const QStringList& known)
{
    if (known.isEmpty())
        return "There are none to choose from.";
    const QString typed = unknown.left(100).toLower();
    const auto distance = [&](const QString& key) { return distanceToKey(typed, key); };
    const QString nearest = *std::ranges::min_element(known, {}, distance);
    if (known.size() <= 8 && distance(nearest) > nearest.size() / 2)
        return "Use one of: " + known.join(", ") + '.';
    return "Did you mean \"" + nearest + "\"?";
}

} // namespace meniscus
