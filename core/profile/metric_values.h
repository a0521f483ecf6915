// Lines up what has been measured with another list of metrics, as probes can be edited in a run.
#pragma once

#include "core/profile/metric.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace meniscus {

/// A value for each of `wanted`, by its key. It is NaN for one that is not among the `measured`.
inline std::vector<double> valuesFor(const std::vector<Metric>& wanted, const std::vector<Metric>& measured,
                                     const std::vector<double>& values)
{
    if (wanted == measured)
        return values;
    std::vector<double> row;
    for (const Metric& metric : wanted) {
        const auto found = std::ranges::find(measured, metric.key, &Metric::key);
        row.push_back(found == measured.end() ? NAN : values[found - measured.begin()]);
    }
    return row;
}

} // namespace meniscus
