// Splits the text of a CSV file into rows and cells, and reads a cell as a number.
#pragma once

#include <QByteArray>

#include <optional>
#include <string>
#include <vector>

namespace meniscus {

struct CsvRow
{
    int line = 0;                   ///< from 1
    std::vector<std::string> cells; ///< trimmed, and without their quotes

    /// Up to the last cell that holds anything.
    size_t usedWidth() const;
};

class CsvRows
{
public:
    static constexpr size_t kMaxColumns = 1000;

    /// `text` comes from plainCsvText(). A space as the separator stands for any run of spaces and tabs.
    CsvRows(std::string_view text, char separator) : m_rest(text), m_separator(separator) {}

    /// Passes over empty rows, and returns false at the end. A row is cut off at one cell past the limit.
    bool next(CsvRow& row);

private:
    std::string takeCell();
    std::string takeQuoted();
    void skipBlanks();

    std::string_view m_rest;
    char m_separator;
    int m_line = 1;
};

/// UTF-8 with plain line ends, spaces and minus signs, from UTF-8, UTF-16 or Latin-1. Throws if it is no
/// text.
QByteArray plainCsvText(const QByteArray& bytes);

/// A finite number with this decimal mark. The other mark, a space or an apostrophe may group its thousands.
std::optional<double> csvNumber(std::string_view cell, char decimalMark);

/// Whether the cell is empty, or is one of the usual ways to say so.
bool isCsvGap(std::string_view cell);

} // namespace meniscus
