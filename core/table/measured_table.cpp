#include "core/table/measured_table.h"

#include "core/error.h"
#include "core/files.h"
#include "core/table/csv_layout.h"
#include "core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace meniscus {
namespace {

/// Cells of one kind: how many there are, and the first of them.
struct Sighting
{
    void add(const CsvRow& row, const QString& seen)
    {
        if (count++ == 0) {
            cell = seen;
            text = QString("\"%1\" on line %2").arg(seen.left(40), QString::number(row.line));
        }
    }

    qint64 count = 0;
    QString cell;
    QString text;
};

/// Calls `visit` with each row from the first of the data on.
void visitBody(QStringView text, const CsvLayout& layout, const auto& visit)
{
    CsvRows rows(text, layout.separator, CsvRows::kMaxMeasuredColumns);
    for (CsvRow row; rows.next(row);)
        if (row.line >= layout.firstLine)
            visit(row);
}

void requireWidth(const CsvRow& row, const CsvLayout& layout)
{
    if (row.usedWidth() > CsvRows::kMaxMeasuredColumns)
        throw badInput(
            QString("line %1 has more than the limit of %2 columns. Save only the columns that you need.")
                .arg(QString::number(row.line), groupedNumber(CsvRows::kMaxMeasuredColumns)));
    // A row that starts with a word, such as a footer, has no time and is left out anyway.
    const bool isShort = layout.separator == u' ' && row.usedWidth() < layout.width;
    if ((row.usedWidth() > layout.width || isShort) && !row.cells.front().leftJustified(1).front().isLetter())
        throw badInput(QString("line %1 has %2 cells, and the table has %3 columns. %4")
                           .arg(row.line)
                           .arg(row.usedWidth())
                           .arg(layout.width)
                           .arg(isShort ? "Write NaN in each gap, or separate the columns by tabs."
                                        : "Give each column a name, and put quotes round any cell with the "
                                          "separator in it."));
}

/// Checks the table's shape and size, and finds what all of its numbers say about its decimal mark.
char findDecimalMark(QStringView text, const CsvLayout& layout, QStringList& doubts)
{
    Sighting point, comma, eitherPoint, eitherComma; // the last two are such as 1.234
    qint64 cells = 0;
    visitBody(text, layout, [&](const CsvRow& row) {
        if (!CsvLayout::isData(row))
            return;
        requireWidth(row, layout);
        cells += layout.width;
        if (cells > MeasuredTable::kMaxCells)
            throw badInput(QString("has more than the limit of %1 cells. Save only the part that you need.")
                               .arg(groupedNumber(MeasuredTable::kMaxCells)));
        for (const QString& cell : row.cells) {
            if (!cell.contains(',') && (point.count > 0 || !cell.contains('.')))
                continue;
            const auto withPoint = csvNumber(cell, '.'), withComma = csvNumber(cell, ',');
            if (withPoint && withComma)
                (cell.contains(',') ? eitherComma : eitherPoint).add(row, cell);
            else if (withPoint || withComma)
                (withPoint ? point : comma).add(row, cell);
        }
    });
    const bool isProven = point.count > 0 || comma.count > 0;
    const Sighting& forPoint = isProven ? point : eitherPoint;
    const Sighting& forComma = isProven ? comma : eitherComma;
    if (forPoint.count > 0 && forComma.count > 0)
        throw badInput(QString("has both decimal points (%1) and decimal commas (%2). Save it with one kind, "
                               "and without separators of thousands.")
                           .arg(forPoint.text, forComma.text));
    // Where commas separate the cells, a quoted "1,234" most likely groups thousands.
    const char mark = forComma.count > 0 && (isProven || layout.separator != u',') ? ',' : '.';
    const auto doubt = [&](const Sighting& seen, bool isGuessed) {
        if (seen.count > 0 && isGuessed)
            doubts.append(QString("%1 is read as %2, and others like it in the same way.")
                              .arg(seen.text, exactNumber(csvNumber(seen.cell, mark).value_or(0))));
    };
    doubt(eitherPoint, mark == ',' || (!isProven && layout.separator != u','));
    doubt(eitherComma, mark == '.' || !isProven);
    return mark;
}

MeasuredTable::Column headedColumn(const CsvLayout& layout, qsizetype index)
{
    static const QRegularExpression bracketed(R"(^(.*?)\s*[\[(]([^\[\]()]*)[\])]$)");
    MeasuredTable::Column column{layout.names.value(index).left(200).simplified(),
                                 layout.units.value(index).left(200).simplified()};
    if (const auto match = bracketed.match(column.unit); match.hasMatch() && match.captured(1).isEmpty())
        column.unit = match.captured(2);
    if (const auto match = bracketed.match(column.name); match.hasMatch() && column.unit.isEmpty())
        column = {match.captured(1), match.captured(2)};
    column.isNamed = !column.name.isEmpty();
    if (!column.isNamed)
        column.name = QString("Column %1").arg(index + 1);
    return column;
}

void fillColumns(MeasuredTable& table, QStringView text, const CsvLayout& layout, char mark)
{
    for (qsizetype i = 0; i < layout.width; ++i)
        table.columns.push_back(headedColumn(layout, i));
    std::vector<Sighting> words(layout.width);
    Sighting otherRows;
    visitBody(text, layout, [&](const CsvRow& row) {
        if (!CsvLayout::isData(row)) {
            if (const auto said = std::ranges::find_if_not(row.cells, isCsvGap); said != row.cells.end())
                otherRows.add(row, *said);
            return;
        }
        table.lines.push_back(row.line);
        for (qsizetype i = 0; i < layout.width; ++i) {
            const auto number = csvNumber(row.cells.value(i), mark);
            table.columns[i].values.push_back(number.value_or(NAN));
            if (!number && !isCsvGap(row.cells.value(i)))
                words[i].add(row, row.cells[i]);
        }
    });
    const auto tellOf = [&](const QString& what, const Sighting& seen) {
        if (seen.count > 0)
            table.doubts.append(QString("%1 are left out: %2, from %3.")
                                    .arg(what, groupedNumber(double(seen.count)), seen.text));
    };
    tellOf("Rows that are not data", otherRows);
    for (qsizetype i = 0; i < layout.width; ++i)
        tellOf("Cells of " + table.columns[i].name + " that are not numbers", words[i]);
    std::erase_if(table.columns, [](const MeasuredTable::Column& column) {
        return std::ranges::all_of(column.values, [](double value) { return std::isnan(value); });
    });
}

} // namespace

MeasuredTable parseMeasuredTable(const QByteArray& bytes)
{
    const QString text = csvText(bytes);
    const CsvLayout layout(text);
    MeasuredTable table;
    table.headerLine = layout.headerLine;
    if (layout.names.isEmpty())
        table.doubts.append("No header names the columns, so they are numbered.");
    if (layout.hasSettings)
        table.doubts.append(QString("Rows of numbers above line %1 are taken as settings, and left out.")
                                .arg(layout.firstLine));
    const char mark = findDecimalMark(text, layout, table.doubts);
    fillColumns(table, text, layout, mark);
    if (table.columns.size() < 2)
        throw badInput("has only one column of numbers. Add a column of times.");
    const QMap<QChar, QString> separators{
        {'\t', "tabs"}, {';', "semicolons"}, {',', "commas"}, {' ', "spaces"}};
    table.reading = QString("%1 rows from line %2, separated by %3, with decimal %4.")
                        .arg(groupedNumber(double(table.columns.front().values.size())),
                             QString::number(layout.firstLine), separators[layout.separator],
                             mark == '.' ? "points" : "commas");
    return table;
}

MeasuredTable readMeasuredTable(const QString& path)
{
    const QByteArray bytes = readFile(path, MeasuredTable::kMaxBytes);
    return within(path, [&] { return parseMeasuredTable(bytes); });
}

} // namespace meniscus
