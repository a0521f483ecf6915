// Works out how a CSV file is laid out, from its first rows.
#pragma once

#include "core/table/csv_rows.h"

namespace meniscus {

struct CsvLayout
{
    /// Throws if the text has no two columns of numbers.
    explicit CsvLayout(QStringView text);

    /// False for a heading or a comment.
    static bool isData(const CsvRow& row);

    QChar separator;
    int firstLine = 0;        ///< of the data
    int headerLine = 0;       ///< of the names
    bool hasSettings = false; ///< rows above that line that look like data too
    qsizetype width = 0;
    QStringList names; ///< empty if there is no header
    QStringList units;

private:
    void findHeader(QList<CsvRow> above);
};

} // namespace meniscus
