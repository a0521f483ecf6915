// Splits the text of a CSV file into rows and cells, and reads a cell as a number.
#pragma once

#include <QStringList>

#include <optional>

namespace meniscus {

struct CsvRow
{
    int line = 0;      ///< from 1
    QStringList cells; ///< trimmed, and without their quotes

    /// Up to the last cell that holds anything.
    qsizetype usedWidth() const;
};

class CsvRows
{
public:
    static constexpr qsizetype kMaxMeasuredColumns = 1000;
    /// Ten times what a sweep's summary has with the most probes and bodies.
    static constexpr qsizetype kMaxOwnColumns = 1'000'000;

    /// A space as the separator stands for any run of spaces and tabs.
    CsvRows(QStringView text, QChar separator, qsizetype maxColumns = kMaxOwnColumns)
        : m_rest(text), m_separator(separator), m_maxColumns(maxColumns)
    {
    }

    /// Passes over empty rows, and returns false at the end. A row is cut off at one cell past the limit.
    bool next(CsvRow& row);

private:
    QString takeCell();

    QStringView m_rest;
    QChar m_separator;
    qsizetype m_maxColumns;
    int m_line = 1;
};

/// With plain line ends. Throws if the bytes are no text.
QString csvText(const QByteArray& bytes);

/// A finite number with this decimal mark. The other mark, a space or an apostrophe may group its thousands.
std::optional<double> csvNumber(QString cell, char decimalMark);

/// Whether the cell is empty, or is one of the usual ways to say so.
bool isCsvGap(const QString& cell);

} // namespace meniscus
