#include "core/profile/csv_layout.h"

#include "core/error.h"

#include <QRegularExpression>

#include <algorithm>

namespace meniscus {
namespace {

constexpr size_t kSampledRows = 1000;
/// So many rows of numbers above a header may still be an instrument's settings.
constexpr int kMostSettingRows = 4;

bool isNumberCell(const std::string& cell)
{
    return csvNumber(cell, '.') || csvNumber(cell, ',');
}

bool isWordCell(const std::string& cell)
{
    return !isCsvGap(cell) && !isNumberCell(cell);
}

bool hasTwoNumbers(const CsvRow& row)
{
    return std::ranges::count_if(row.cells, isNumberCell) >= 2;
}

qsizetype filledCells(const CsvRow& row)
{
    return std::ssize(row.cells) - std::ranges::count(row.cells, std::string());
}

bool looksLikeUnits(const CsvRow& row)
{
    static const QRegularExpression unit(
        R"(^(\[.*\]|\(.*\)|[-%°]|sec(onds?)?|min|deg|rad|in|ft|psi|[kMmcdhµμu]?(s|m|Pa|N|J|V|Hz|bar|g)([/^²³·*].*)?)$)");
    const auto isUnit = [](const std::string& cell) {
        return unit.match(QString::fromStdString(cell)).hasMatch();
    };
    return 2 * std::ranges::count_if(row.cells, isUnit) >= filledCells(row);
}

/// Rows of numbers that follow a header belong to its table, even if a word such as #DIV/0! spoils their key.
size_t withSpoiledRows(const std::vector<CsvRow>& rows, size_t firstData)
{
    const auto hasNumber = [](const CsvRow& row) { return std::ranges::any_of(row.cells, isNumberCell); };
    size_t first = firstData;
    while (first > 0 && hasNumber(rows[first - 1]) &&
           rows[first - 1].cells.size() == rows[firstData].cells.size())
        --first;
    const bool followsHeader =
        first > 0 && !hasNumber(rows[first - 1]) &&
        filledCells(rows[first - 1]) >= std::max<qsizetype>(filledCells(rows[first]), 2);
    return followsHeader ? first : firstData;
}

std::vector<CsvRow> sampledRows(std::string_view text, char separator)
{
    std::vector<CsvRow> rows;
    CsvRows reader(text, separator);
    for (CsvRow row; rows.size() < kSampledRows && reader.next(row);)
        rows.push_back(row);
    return rows;
}

} // namespace

CsvLayout::CsvLayout(std::string_view text)
{
    // Commas also split "0,1;0,5" into two numbers and a rest, so the earlier separator wins a tie.
    std::vector<CsvRow> rows;
    qsizetype most = 0;
    for (const char candidate : {'\t', ';', ',', ' '}) {
        std::vector<CsvRow> sample = sampledRows(text, candidate);
        qsizetype score = std::ranges::count_if(sample, hasTwoNumbers);
        // And they split "0,1 0,5" in that way.
        const auto isClean = [](const CsvRow& row) {
            return hasTwoNumbers(row) && std::ranges::none_of(row.cells, isWordCell);
        };
        if (candidate == ' ' && separator == ',' && std::ranges::none_of(rows, isClean))
            score += std::ranges::count_if(sample, isClean);
        if (score > most) {
            most = score;
            separator = candidate;
            rows = std::move(sample);
        }
    }
    findKeyColumn(rows);
    size_t first = findFirstData(rows);
    if (first == rows.size())
        throw badInput(
            QString("has no two columns of numbers in its first %1 rows. Separate the columns by commas, "
                    "semicolons, tabs or spaces, and give times as plain numbers.")
                .arg(kSampledRows));
    first = withSpoiledRows(rows, first);
    firstLine = rows[first].line;
    for (size_t i = first; i < rows.size(); ++i)
        if (isData(rows[i]))
            width = std::max(width, rows[i].cells.size());
    rows.resize(first);
    settingRows = std::ranges::count_if(rows, [this](const CsvRow& row) { return isData(row); });
    findHeader(std::move(rows));
}

bool CsvLayout::isData(const CsvRow& row) const
{
    if (row.cells.front().starts_with('#') && !isCsvGap(row.cells.front()))
        return false;
    if (keyColumn >= row.cells.size())
        return false;
    const std::string& key = row.cells[keyColumn];
    return isNumberCell(key) || (isCsvGap(key) && std::ranges::any_of(row.cells, isNumberCell));
}

void CsvLayout::findKeyColumn(const std::vector<CsvRow>& rows)
{
    std::vector<int> lead(CsvRows::kMaxColumns + 1); // of numbers over words
    for (const CsvRow& row : rows)
        if (hasTwoNumbers(row))
            for (size_t i = 0; i < row.cells.size(); ++i)
                lead[i] += int(isNumberCell(row.cells[i])) - int(isWordCell(row.cells[i]));
    const auto key = std::ranges::find_if(lead, [](int numbers) { return numbers > 0; });
    keyColumn = key == lead.end() ? 0 : key - lead.begin();
}

size_t CsvLayout::findFirstData(const std::vector<CsvRow>& rows) const
{
    const auto isDataRow = [this](const CsvRow& row) { return isData(row); };
    const auto total = std::ranges::count_if(rows, isDataRow);
    auto start = rows.begin();
    int above = 0;
    for (auto row = rows.begin(); row != rows.end() && above <= kMostSettingRows && 2 * above < total;
         ++row) {
        if (isData(*row))
            ++above;
        else if (!row->cells.front().starts_with('#') && std::ranges::count_if(row->cells, isWordCell) >= 2)
            start = row;
    }
    return std::find_if(start, rows.end(), isDataRow) - rows.begin();
}

void CsvLayout::findHeader(std::vector<CsvRow> above)
{
    for (CsvRow& row : above) {
        row.cells.front().erase(0, row.cells.front().find_first_not_of("# "));
        if (separator == ' ' && row.cells.front().empty())
            row.cells.erase(row.cells.begin());
    }
    // Spaces split a title too, so there only the number of words tells a header.
    const auto isHeader = [this](const CsvRow& row) {
        return separator == ' ' ? row.cells.size() == width : filledCells(row) >= 2;
    };
    if (above.size() >= 2 && isHeader(above.rbegin()[1]) && looksLikeUnits(above.back())) {
        units = above.back();
        above.pop_back();
    }
    if (!above.empty() && isHeader(above.back())) {
        names = above.back();
        width = names.cells.size();
    }
}

} // namespace meniscus
