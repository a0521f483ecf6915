#include "core/table/csv_layout.h"

#include "core/error.h"

#include <QRegularExpression>

namespace meniscus {
namespace {

constexpr qsizetype kSampledRows = 1000;
/// So many rows of numbers above a header may still be an instrument's settings.
constexpr int kMostSettingRows = 4;

bool isNumberCell(const QString& cell)
{
    return csvNumber(cell, '.') || csvNumber(cell, ',');
}

bool isWordCell(const QString& cell)
{
    return !isCsvGap(cell) && !isNumberCell(cell);
}

/// And not a date or a clock time.
bool isNameCell(const QString& cell)
{
    static const QRegularExpression moment(R"(^\d+([-/:]\d|\.\d+\.\d))");
    return isWordCell(cell) && !cell.contains(moment);
}

qsizetype countIn(const CsvRow& row, bool (*test)(const QString&))
{
    return std::ranges::count_if(row.cells, test);
}

/// A row with two numbers counts twice if it has nothing else: commas split "0,1;0,5" into two and a rest.
qsizetype scoreOf(const QList<CsvRow>& rows)
{
    qsizetype score = 0;
    for (const CsvRow& row : rows)
        if (countIn(row, isNumberCell) >= 2)
            score += countIn(row, isWordCell) == 0 ? 2 : 1;
    return score;
}

/// Whether it starts with a number, or has its numbers where the last row of data has.
bool isLikeData(const CsvRow& row, const QList<CsvRow>& rows)
{
    const CsvRow& last = *std::find_if(rows.rbegin(), rows.rend(), CsvLayout::isData);
    return isNumberCell(row.cells.front()) ||
           (countIn(row, isNumberCell) >= 2 &&
            std::ranges::equal(row.cells, last.cells, {}, isNumberCell, isNumberCell));
}

/// Spaces part a name from its unit, as in "h (mm)".
void joinUnitsToNames(QStringList& cells)
{
    for (qsizetype i = cells.size() - 1; i > 0; --i) {
        if (cells[i].startsWith('(') || cells[i].startsWith('[')) {
            const QString unit = cells.takeAt(i);
            cells[i - 1] += ' ' + unit;
        }
    }
}

/// The first row of numbers under the last row of names that is near the top.
qsizetype findFirstData(const QList<CsvRow>& rows)
{
    const auto total = std::ranges::count_if(rows, CsvLayout::isData);
    const auto footer = std::find_if(rows.rbegin(), rows.rend(), CsvLayout::isData).base();
    auto start = rows.begin();
    int above = 0;
    for (auto row = rows.begin(); row != footer && above <= kMostSettingRows && 2 * above < total; ++row) {
        if (!CsvLayout::isData(*row) && countIn(*row, isNameCell) >= 2 &&
            !row->cells.front().startsWith('#') && row->cells != start->cells)
            start = row;
        above += int(isLikeData(*row, rows));
    }
    const auto first = std::find_if(start, rows.end(), CsvLayout::isData);
    // A title or a header may hold numbers too, as in "t,0.5,1.0", but has more words than the rows below.
    auto plain = first;
    if (first == rows.begin() || countIn(first[-1], isWordCell) < first->usedWidth())
        while (countIn(*plain, isWordCell) >
               countIn(rows[(first - rows.begin() + rows.size()) / 2], isWordCell))
            ++plain;
    return plain - rows.begin();
}

} // namespace

CsvLayout::CsvLayout(QStringView text)
{
    QList<CsvRow> rows;
    for (const QChar candidate : QStringView(u"\t;, ")) {
        QList<CsvRow> sample;
        CsvRows reader(text, candidate, CsvRows::kMaxMeasuredColumns);
        for (CsvRow row; sample.size() < kSampledRows && reader.next(row);)
            sample.append(row);
        if (scoreOf(sample) > scoreOf(rows)) {
            separator = candidate;
            rows = sample;
        }
    }
    if (std::ranges::none_of(rows, isData))
        throw badInput(
            QString("has no two columns of numbers in its first %1 rows. Separate the columns by commas, "
                    "semicolons, tabs or spaces, and give times as plain numbers.")
                .arg(kSampledRows));
    const qsizetype first = findFirstData(rows);
    firstLine = rows[first].line;
    for (const CsvRow& row : rows.sliced(first))
        width = std::max(width, isData(row) ? row.usedWidth() : 0);
    hasSettings =
        std::ranges::any_of(rows.first(first), [&](const CsvRow& row) { return isLikeData(row, rows); });
    findHeader(rows.first(first));
}

bool CsvLayout::isData(const CsvRow& row)
{
    // A spreadsheet's errors, such as #DIV/0!, start as a comment does.
    const QString& first = row.cells.front();
    const bool isComment = first.startsWith('#') && !isCsvGap(first) && !first.endsWith('!');
    return !isComment && std::ranges::any_of(row.cells, isNumberCell);
}

void CsvLayout::findHeader(QList<CsvRow> above)
{
    static const QRegularExpression commentMark("^[# ]+");
    static const QRegularExpression unit(
        R"(^(\[.*\]|\(.*\)|[-%°\x{fffd}]|sec(onds?)?|min|deg|rad|in|ft|psi|[kMmcdhµμu\x{fffd}]?(s|m|Pa|N|J|V|Hz|bar|g)([/^²³·*\x{fffd}].*)?)$)");
    const auto filled = [](const CsvRow& row) { return row.cells.size() - row.cells.count(QString()); };
    const auto areUnits = [&](const CsvRow& row) { return 2 * row.cells.filter(unit).size() >= filled(row); };
    // A comment counts only if it may give the columns' units, or names that no plain row has given.
    bool hasNames = false;
    for (auto row = above.begin(); row != above.end();) {
        const bool isComment = row->cells.front().startsWith('#');
        if (row->cells.front().remove(commentMark).isEmpty() && separator == u' ')
            row->cells.removeFirst();
        if (separator == u' ' && row->usedWidth() > width)
            joinUnitsToNames(row->cells);
        const bool fits = separator == u' ' ? row->usedWidth() == width : row->cells.size() >= width;
        if (!isComment)
            hasNames = fits && countIn(*row, isNameCell) == width;
        row = isComment && (!fits || (hasNames && !areUnits(*row))) ? above.erase(row) : row + 1;
    }
    // Spaces split a title too, so there only the number of words tells a header.
    const auto isHeader = [&](const CsvRow& row) {
        return separator == u' ' ? row.usedWidth() == width : filled(row) >= 2;
    };
    if (above.size() >= 2 && isHeader(above.rbegin()[1]) && areUnits(above.back()))
        units = above.takeLast().cells;
    if (!above.isEmpty() && isHeader(above.back())) {
        names = above.back().cells;
        headerLine = above.back().line;
        width = separator == u' ' ? width : names.size();
    }
}

} // namespace meniscus
