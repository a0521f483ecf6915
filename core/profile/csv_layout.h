// Works out how a CSV file is laid out, from its first rows.
#pragma once

#include "core/profile/csv_rows.h"

namespace meniscus {

struct CsvLayout
{
    /// Throws if the text has no two columns of numbers.
    explicit CsvLayout(std::string_view text);

    /// False for a heading, a comment or a footer.
    bool isData(const CsvRow& row) const;

    char separator = ',';
    size_t keyColumn = 0;      ///< the first that holds numbers
    int firstLine = 0;         ///< of the data
    qsizetype settingRows = 0; ///< above that line, that look like data too
    size_t width = 0;
    CsvRow names; ///< without cells if there is no header
    CsvRow units;

private:
    void findKeyColumn(const std::vector<CsvRow>& rows);
    size_t findFirstData(const std::vector<CsvRow>& rows) const;
    void findHeader(std::vector<CsvRow> above);
};

} // namespace meniscus
