#include "core/profile/measured_table.h"

#include "core/error.h"
#include "core/files.h"
#include "core/profile/csv_layout.h"
#include "core/text.h"

#include <QRegularExpression>

#include <cmath>

namespace meniscus {
namespace {

/// Cells of one kind: how many there are, and the first of them.
struct Sighting
{
    void add(const CsvRow& row, const std::string& seen)
    {
        if (count++ == 0) {
            line = row.line;
            cell = seen;
        }
    }

    QString text() const
    {
        return QString("\"%1\" on line %2").arg(QString::fromStdString(cell).left(40), QString::number(line));
    }

    qint64 count = 0;
    int line = 0;
    std::string cell;
};

/// Calls `visit` with each row from the first of the data on.
void visitBody(std::string_view text, const CsvLayout& layout, const auto& visit)
{
    CsvRows rows(text, layout.separator);
    for (CsvRow row; rows.next(row);)
        if (row.line >= layout.firstLine)
            visit(row);
}

void requireWidth(const CsvRow& row, const CsvLayout& layout)
{
    if (row.usedWidth() > CsvRows::kMaxColumns)
        throw badInput(
            QString("line %1 has more than the limit of %2 columns. Save only the columns that you need.")
                .arg(row.line)
                .arg(groupedNumber(CsvRows::kMaxColumns)));
    const bool isShort = layout.separator == ' ' && row.usedWidth() < layout.width;
    if (row.usedWidth() > layout.width || isShort)
        throw badInput(QString("line %1 has %2 cells, and the table has %3 columns. %4")
                           .arg(row.line)
                           .arg(row.usedWidth())
                           .arg(layout.width)
                           .arg(isShort ? "Write NaN in each gap, or separate the columns by tabs."
                                        : "Give each column a name, and put quotes round any cell with the "
                                          "separator in it."));
}

/// Throws if a row is too wide, or the table too large.
size_t countDataRows(std::string_view text, const CsvLayout& layout)
{
    size_t rows = 0;
    visitBody(text, layout, [&](const CsvRow& row) {
        if (!layout.isData(row))
            return;
        requireWidth(row, layout);
        if (++rows * layout.width > MeasuredTable::kMaxCells)
            throw badInput(QString("has more than the limit of %1 cells. Save only the part that you need.")
                               .arg(groupedNumber(MeasuredTable::kMaxCells)));
    });
    return rows;
}

/// What the whole of the data says about its decimal mark.
struct MarkEvidence
{
    void add(const CsvRow& row)
    {
        for (const std::string& cell : row.cells) {
            if (cell.find_first_of(".,") == std::string::npos)
                continue;
            const auto withPoint = csvNumber(cell, '.');
            const auto withComma = csvNumber(cell, ',');
            if (withPoint && withComma && withPoint != withComma)
                (cell.find(',') == std::string::npos ? eitherPoint : eitherComma).add(row, cell);
            else if (withPoint != withComma)
                (withPoint ? point : comma).add(row, cell);
        }
    }

    char decide(char separator, QStringList& doubts) const
    {
        const bool isProven = point.count > 0 || comma.count > 0;
        const Sighting& forPoint = isProven ? point : eitherPoint;
        const Sighting& forComma = isProven ? comma : eitherComma;
        if (forPoint.count > 0 && forComma.count > 0)
            throw badInput(
                QString("has both decimal points (%1) and decimal commas (%2). Save it with one kind, and "
                        "without separators of thousands.")
                    .arg(forPoint.text(), forComma.text()));
        // Where commas separate the cells, a quoted "1,234" most likely groups thousands.
        const char mark = forComma.count > 0 && (isProven || separator != ',') ? ',' : '.';
        const auto doubt = [&](const Sighting& seen) {
            if (seen.count > 0)
                doubts.append(QString("%1 is read as %2, and others like it in the same way.")
                                  .arg(seen.text(), exactNumber(csvNumber(seen.cell, mark).value_or(0))));
        };
        if (mark == ',' || (!isProven && separator != ','))
            doubt(eitherPoint);
        if (mark == '.' || !isProven)
            doubt(eitherComma);
        return mark;
    }

    Sighting point;
    Sighting comma;
    Sighting eitherPoint; ///< such as 1.234
    Sighting eitherComma;
};

MeasuredTable::Column headedColumn(const CsvLayout& layout, size_t index)
{
    const auto cellOf = [&](const CsvRow& row) {
        return index < row.cells.size() ? QString::fromStdString(row.cells[index]).left(200).simplified()
                                        : QString();
    };
    static const QRegularExpression bracketed(R"(^(.*?)\s*[\[(]([^\[\]()]*)[\])]$)");
    MeasuredTable::Column column{cellOf(layout.names), cellOf(layout.units), {}};
    if (const auto match = bracketed.match(column.unit); match.hasMatch() && match.captured(1).isEmpty())
        column.unit = match.captured(2);
    if (const auto match = bracketed.match(column.name); match.hasMatch() && column.unit.isEmpty())
        column = {match.captured(1), match.captured(2), {}};
    if (column.name.isEmpty())
        column.name = QString("Column %1").arg(index + 1);
    return column;
}

void fillColumns(MeasuredTable& table, std::string_view text, const CsvLayout& layout, char mark)
{
    std::vector<MeasuredTable::Column> columns(layout.width);
    for (size_t i = 0; i < layout.width; ++i)
        columns[i] = headedColumn(layout, i);
    std::vector<Sighting> words(layout.width);
    Sighting otherRows;
    visitBody(text, layout, [&](CsvRow& row) {
        if (!layout.isData(row)) {
            if (const auto said = std::ranges::find_if_not(row.cells, isCsvGap); said != row.cells.end())
                otherRows.add(row, *said);
            return;
        }
        row.cells.resize(layout.width);
        for (size_t i = 0; i < layout.width; ++i) {
            const auto number = csvNumber(row.cells[i], mark);
            columns[i].values.push_back(number.value_or(std::nan("")));
            if (!number && !isCsvGap(row.cells[i]))
                words[i].add(row, row.cells[i]);
        }
    });

    if (otherRows.count > 0)
        table.doubts.append(QString("Rows that are not data are left out: %1, from %2.")
                                .arg(groupedNumber(double(otherRows.count)), otherRows.text()));
    for (size_t i = 0; i < layout.width; ++i) {
        if (words[i].count > 0)
            table.doubts.append(
                QString("Cells of %1 that are not numbers are left out: %2, from %3.")
                    .arg(columns[i].name, groupedNumber(double(words[i].count)), words[i].text()));
        if (!std::ranges::all_of(columns[i].values, [](double value) { return std::isnan(value); }))
            table.columns.push_back(std::move(columns[i]));
    }
}

} // namespace

MeasuredTable parseMeasuredTable(const QByteArray& bytes)
{
    const QByteArray plain = plainCsvText(bytes);
    const std::string_view text(plain.constData(), plain.size());
    const CsvLayout layout(text);

    const size_t rows = countDataRows(text, layout);
    MarkEvidence evidence;
    visitBody(text, layout, [&](const CsvRow& row) {
        if (layout.isData(row))
            evidence.add(row);
    });

    MeasuredTable table;
    const char mark = evidence.decide(layout.separator, table.doubts);
    fillColumns(table, text, layout, mark);
    if (table.columns.size() < 2)
        throw badInput("has only one column of numbers. Add a column of times.");
    if (layout.settingRows > 0)
        table.doubts.prepend(QString("Rows of numbers above line %1 are taken as settings, and left out: %2.")
                                 .arg(layout.firstLine)
                                 .arg(layout.settingRows));
    if (layout.names.cells.empty())
        table.doubts.prepend("No header names the columns, so they are numbered.");
    const char* separators = layout.separator == '\t'  ? "tabs"
                             : layout.separator == ';' ? "semicolons"
                             : layout.separator == ',' ? "commas"
                                                       : "spaces";
    table.reading = QString("%1 rows from line %2, separated by %3, with decimal %4.")
                        .arg(groupedNumber(double(rows)), QString::number(layout.firstLine), separators,
                             mark == '.' ? "points" : "commas");
    return table;
}

MeasuredTable readMeasuredTable(const QString& path)
{
    const QByteArray bytes = readFile(path, MeasuredTable::kMaxBytes);
    return within(path, [&] { return parseMeasuredTable(bytes); });
}

} // namespace meniscus
