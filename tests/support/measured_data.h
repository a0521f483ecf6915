// Published measurements. They are not ours to ship, so tests read them from the folder
// MENISCUS_VALIDATION_DATA.
#pragma once

#include <QString>

#include <vector>

namespace meniscus::test {

/// The rows of a CSV file under its header; empty if the folder is not given.
std::vector<std::vector<double>> measuredData(const QString& fileName);

/// A function that is known at rising values of its argument, and is straight between them.
struct Curve
{
    std::vector<double> x;
    std::vector<double> y;

    double at(double argument) const;
    /// Where it first reaches a value from below.
    double reaches(double value) const;
};

} // namespace meniscus::test
