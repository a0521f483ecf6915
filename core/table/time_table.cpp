#include "core/table/time_table.h"

#include "core/error.h"
#include "core/recent.h"
#include "core/table/column_meaning.h"
#include "core/text.h"

#include <QFileInfo>
#include <QRegularExpression>

#include <cmath>

namespace meniscus {
namespace {

Error headerError(const MeasuredTable& table, const QString& text)
{
    return badInput(QString("line %1: %2").arg(QString::number(table.headerLine), text));
}

/// A header's words before its unit, in lower case, and that unit. "X [mm]", x_mm and "x_mm [mm]" all give x
/// and mm.
std::pair<QString, QString> stemAndUnit(const MeasuredTable::Column& column)
{
    static const QRegularExpression parts(R"(^([^_/ ,]*)[_/ ,]*(.*)$)");
    const QRegularExpressionMatch match = parts.match(column.name);
    const QString ending = match.captured(2);
    if (!column.unit.isEmpty() && unitFactor(ending, column.unit) != 1)
        return {column.name.toLower(), column.unit};
    return {match.captured(1).toLower(), ending};
}

struct FoundColumn
{
    size_t index;
    double factor;
};

std::optional<FoundColumn> findNamedColumn(const MeasuredTable& table, const QString& name)
{
    const auto [stem, unit] = stemAndUnit({name, {}});
    std::optional<FoundColumn> found;
    QString misfit;
    for (size_t i = 0; i < table.columns.size(); ++i) {
        const auto [ownStem, ownUnit] = stemAndUnit(table.columns[i]);
        if (ownStem == name)
            misfit = QString("the column \"%1\" has the unit %2 in its name, and %3 beside it")
                         .arg(name, unit, ownUnit);
        if (ownStem != stem)
            continue;
        const std::optional<double> factor = unitFactor(ownUnit, unit);
        if (factor && found)
            throw headerError(table, QString("two columns give %1. Remove one of them.").arg(name));
        if (factor)
            found = {i, *factor};
        else
            misfit =
                QString(ownUnit.isEmpty() ? "the column \"%1\" has no unit%2"
                                          : "the column \"%1\" has the unit \"%2\", which is unknown for it")
                    .arg(table.columns[i].name, ownUnit);
    }
    if (!found && !misfit.isEmpty())
        throw headerError(table, QString("%1. Name it %2, and give it in that unit.").arg(misfit, name));
    return found;
}

FoundColumn findTimes(const MeasuredTable& table)
{
    const std::optional<size_t> index = timeColumnOf(table);
    if (!index || !namesTime(table.columns[*index]))
        throw headerError(table, "no column gives the time. Add one, and name it time_s.");
    const MeasuredTable::Column& column = table.columns[*index];
    QString unit = unitOf(column);
    if (const auto [stem, ending] = stemAndUnit(column); unit.isEmpty() && (stem == "t" || stem == "time"))
        unit = ending;
    const std::optional<double> factor = unit.isEmpty() ? 1 : unitFactor(unit, "s");
    if (!factor)
        throw headerError(table,
                          QString("the column \"%1\" has the unit \"%2\", which is unknown for a time. "
                                  "Name it time_s, and give it in seconds.")
                              .arg(column.name, unit));
    return {*index, *factor};
}

/// A gap leaves out its row, of that column alone.
SmoothCurve curveOf(const MeasuredTable& table, const FoundColumn& time, const FoundColumn& value)
{
    constexpr double kLeastSpan = 1e-9;
    const MeasuredTable::Column& column = table.columns[value.index];
    std::vector<double> times, values;
    for (size_t row = 0; row < table.lines.size(); ++row) {
        const double when = table.columns[time.index].values[row] * time.factor;
        const double number = column.values[row] * value.factor;
        const auto error = [&](const QString& text) {
            return badInput(QString("line %1: %2").arg(QString::number(table.lines[row]), text));
        };
        if (std::isnan(number))
            continue;
        if (std::isnan(when))
            throw error("the row has no time. Give it one, or remove it.");
        if (std::max(std::abs(when), std::abs(number)) > TimeTable::kMaxValue)
            throw error(QString("the time or \"%1\" is beyond the limit of %2. Count the time from the start "
                                "of the run, and check the units.")
                            .arg(column.name, groupedNumber(TimeTable::kMaxValue)));
        if (!times.empty() && when < times.back() + kLeastSpan)
            throw error(QString("the time %1 s is not after the one before, which is %2 s. Sort the rows by "
                                "time, and give each its own.")
                            .arg(readableNumber(when), readableNumber(times.back())));
        times.push_back(when);
        values.push_back(number);
    }
    return {times, values};
}

TimeTable timeTableOf(const MeasuredTable& table, const QStringList& names)
{
    if (table.headerLine == 0)
        throw badInput(QString("line %1: no header names the columns. Add one, such as \"time_s,%2\".")
                           .arg(QString::number(table.lines.front()), names.front()));
    const FoundColumn time = findTimes(table);
    TimeTable result{{}, table.doubts};
    QStringList others;
    for (const MeasuredTable::Column& column : table.columns)
        others.append(column.isNamed ? '"' + column.name + '"' : QString());
    others[qsizetype(time.index)].clear();
    for (const QString& name : names) {
        if (const std::optional<FoundColumn> found = findNamedColumn(table, name)) {
            result.curves[name] = curveOf(table, time, *found);
            others[qsizetype(found->index)].clear();
        }
    }
    others.removeAll(QString());
    const QString wanted = (names.size() > 1 ? "one of " : "") + names.join(", ");
    const QString listed = others.mid(0, 8).join(", ");
    if (result.curves.isEmpty())
        throw headerError(table, QString("no column is named %1. Rename the one that is meant%2.")
                                     .arg(wanted, others.isEmpty() ? "" : ", of " + listed));
    if (!others.isEmpty())
        result.doubts.append(QString("Columns that are not %1 are left out: %2.").arg(wanted, listed));
    return result;
}

} // namespace

std::shared_ptr<const TimeTable> loadTimeTable(const QString& path, const QStringList& names)
{
    // No more than six numbers are kept for each of the file's, and those take two bytes or more.
    using Sized = std::pair<TimeTable, size_t>;
    static Recent<std::tuple<QString, qint64, qint64, QStringList>, Sized> recent(
        [](const Sized& table) { return 24 * table.second; });
    const QFileInfo info(path);
    const auto read = [&] {
        const MeasuredTable measured = readMeasuredTable(path);
        TimeTable table = within(path, [&] { return timeTableOf(measured, names); });
        for (QString& doubt : table.doubts)
            doubt.prepend(info.fileName() + ": ");
        return Sized(std::move(table), info.size());
    };
    const auto kept = recent.get(
        {info.absoluteFilePath(), info.size(), info.lastModified().toMSecsSinceEpoch(), names}, read);
    return {kept, &kept->first};
}

} // namespace meniscus
