// How long a run is, in steps or in simulated time.
#pragma once

#include <QtTypes>

#include <optional>

namespace meniscus {

struct RunLength
{
    static constexpr double kMaxSteps = 1e12;

    std::optional<qint64> steps; ///< if given, it decides
    double seconds = 2;

    /// The fewest steps that cover the length. Throws if they are more than kMaxSteps.
    qint64 stepCount(double stepSeconds) const;
};

/// The simulated time after this many steps, without the product's rounding error: 3 × 0.1 is 0.3.
double secondsAfter(qint64 steps, double stepSeconds);

} // namespace meniscus
