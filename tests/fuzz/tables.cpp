// Measured CSV files.
#include "core/table/measured_table.h"
#include "tests/fuzz/reader.h"

#include <algorithm>
#include <cmath>

namespace meniscus::fuzz {
namespace {

void readCsv(const QByteArray& input)
{
    const MeasuredTable table = parseMeasuredTable(input);
    require(table.columns.size() >= 2, "a table has two columns");
    for (const MeasuredTable::Column& column : table.columns) {
        require(column.values.size() == table.columns.front().values.size(), "columns have one length");
        require(std::ranges::none_of(column.values, [](double value) { return std::isinf(value); }),
                "values are finite, or gaps");
    }
}

QByteArrayList csvSeeds()
{
    return {"\xEF\xBB\xBFt,\"h, \"\"a\"\"\"\r\n0.1,1.5\r\n0.2,NaN\r\n3,\"1,234\"\r\n",
            "Run 3;\n;\nt;h\n[s];(\xb5m)\n\n0,1;1.234,5\n2E-1;12 345\nMean;7\n",
            "# Gauge\n# t h\n  0.1   1.5\n0.2\t-2\n", "t (s)\ta\tb\n1\t\t3\n2\t4\t\u22125\n"};
}

} // namespace

Reader csvReader()
{
    return {readCsv, csvSeeds};
}

} // namespace meniscus::fuzz
