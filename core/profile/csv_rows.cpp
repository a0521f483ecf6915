#include "core/profile/csv_rows.h"

#include "core/encoding.h"
#include "core/error.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace meniscus {
namespace {

/// The digits of "12,345,678", or nothing if they are not grouped in threes.
std::optional<std::string> ungrouped(std::string_view whole, char groupMark)
{
    if (whole.front() == '0' || whole.size() % 4 == 0)
        return {};
    std::string digits;
    for (size_t i = 0; i < whole.size(); ++i) {
        const bool isMarksPlace = (whole.size() - i) % 4 == 0;
        if (isMarksPlace ? whole[i] != groupMark : whole[i] < '0' || whole[i] > '9')
            return {};
        if (!isMarksPlace)
            digits += whole[i];
    }
    return digits;
}

} // namespace

size_t CsvRow::usedWidth() const
{
    size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty())
        --width;
    return width;
}

bool CsvRows::next(CsvRow& row)
{
    while (!m_rest.empty()) {
        row.line = m_line;
        row.cells.clear();
        for (bool goesOn = true; goesOn;) {
            std::string cell = takeCell();
            if (row.cells.size() <= kMaxColumns)
                row.cells.push_back(std::move(cell));
            goesOn = !m_rest.empty() && m_rest.front() != '\n';
            m_rest.remove_prefix(m_rest.empty() ? 0 : 1);
        }
        ++m_line;
        if (m_separator == ' ')
            row.cells.resize(row.usedWidth());
        if (row.usedWidth() > 0)
            return true;
    }
    return false;
}

std::string CsvRows::takeCell()
{
    skipBlanks();
    std::string cell = takeQuoted();
    const auto ends = [this](char c) {
        return c == '\n' || c == m_separator || (m_separator == ' ' && c == '\t');
    };
    const size_t length = std::ranges::find_if(m_rest, ends) - m_rest.begin();
    cell += m_rest.substr(0, length);
    m_rest.remove_prefix(length);
    cell.erase(cell.find_last_not_of(" \t") + 1);
    cell.erase(0, cell.find_first_not_of(" \t"));
    return cell;
}

/// A quote that is never closed stays in its cell, which is then no number.
std::string CsvRows::takeQuoted()
{
    if (!m_rest.starts_with('"'))
        return {};
    std::string inside;
    for (size_t i = 1; i < m_rest.size(); ++i) {
        if (m_rest.substr(i).starts_with(R"("")")) {
            ++i;
        } else if (m_rest[i] == '"') {
            m_rest.remove_prefix(i + 1);
            m_line += int(std::ranges::count(inside, '\n'));
            return inside;
        }
        inside += m_rest[i];
    }
    return {};
}

void CsvRows::skipBlanks()
{
    m_rest.remove_prefix(
        std::min(m_rest.find_first_not_of(m_separator == '\t' ? " " : " \t"), m_rest.size()));
}

QByteArray plainCsvText(const QByteArray& bytes)
{
    std::optional<QByteArray> utf8 = asUtf8(bytes);
    QByteArray text = utf8 ? std::move(*utf8) : QString::fromLatin1(bytes).toUtf8();
    if (text.contains('\0'))
        throw badInput("is not text. If it is a workbook, save its sheet as CSV.");
    text.replace("\r\n", "\n").replace('\r', '\n').replace("\u2212", "-");
    text.replace("\u00a0", " ").replace("\u202f", " ");
    return text;
}

std::optional<double> csvNumber(std::string_view cell, char decimalMark)
{
    const char otherMark = decimalMark == '.' ? ',' : '.';
    std::string plain(cell);
    const size_t first = cell.starts_with('-') || cell.starts_with('+') ? 1 : 0;
    const std::string_view whole = cell.substr(first, cell.find(decimalMark) - first);
    if (const size_t group = whole.find_first_of(".,' "); group != std::string_view::npos) {
        const auto digits = ungrouped(whole, whole[group]);
        if (!digits)
            return {};
        plain.replace(first, whole.size(), *digits);
    }
    if (plain.find(otherMark) != std::string::npos)
        return {};
    std::ranges::replace(plain, ',', '.');
    bool isNumber = false;
    const double number = QByteArrayView(plain).toDouble(&isNumber);
    return isNumber && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

bool isCsvGap(std::string_view cell)
{
    static constexpr std::array kWords{"", "-", "--", "nan", "na", "n/a", "#n/a", "null", "none"};
    return std::ranges::any_of(kWords, [&](const char* word) {
        return QByteArrayView(cell).compare(word, Qt::CaseInsensitive) == 0;
    });
}

} // namespace meniscus
