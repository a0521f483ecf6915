#include "tests/support/measured_data.h"

#include "core/files.h"

#include <QStringList>

#include <algorithm>
#include <cmath>

namespace meniscus::test {
namespace {

double interpolate(const std::vector<double>& from, const std::vector<double>& to, double value)
{
    const size_t after =
        std::ranges::find_if(from, [&](double known) { return known >= value; }) - from.begin();
    if (after == 0 || after == from.size())
        return after == 0 && !from.empty() && from[0] == value ? to[0] : std::nan("");
    return std::lerp(to[after - 1], to[after], (value - from[after - 1]) / (from[after] - from[after - 1]));
}

} // namespace

std::vector<std::vector<double>> measuredData(const QString& fileName)
{
    const QString folder = qEnvironmentVariable("MENISCUS_VALIDATION_DATA");
    std::vector<std::vector<double>> rows;
    if (folder.isEmpty())
        return rows;
    const QStringList lines =
        QString(readFile(folder + '/' + fileName, 1'000'000)).split('\n', Qt::SkipEmptyParts);
    for (const QString& line : lines.sliced(1)) {
        std::vector<double>& row = rows.emplace_back();
        for (const QString& field : line.split(','))
            row.push_back(field.toDouble());
    }
    return rows;
}

double Curve::at(double argument) const
{
    return interpolate(x, y, argument);
}

double Curve::reaches(double value) const
{
    return interpolate(y, x, value);
}

} // namespace meniscus::test
