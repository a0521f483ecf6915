// Finds where a rising function passes zero.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

namespace meniscus::tank {

/// By Ridders' method, which is never slower than halving. Gives the nearer end if it doesn't pass between
/// them.
template <typename Function>
double findRoot(const Function& function, double low, double high)
{
    double atLow = function(low), atHigh = function(high);
    if (atLow >= 0 || atHigh <= 0)
        return atLow >= 0 ? low : high;
    const auto narrow = [&](double place, double value) {
        (value < 0 ? low : high) = place;
        (value < 0 ? atLow : atHigh) = value;
    };
    double root = HUGE_VAL;
    for (int round = 0; round < 100; ++round) {
        const double middle = (low + high) / 2, atMiddle = function(middle);
        const double next =
            middle - (middle - low) * atMiddle / std::sqrt(atMiddle * atMiddle - atLow * atHigh);
        const double atNext = function(next);
        if (atNext == 0 || std::abs(next - std::exchange(root, next)) <= 1e-14 * std::abs(next))
            return next;
        narrow(middle, atMiddle);
        if (next > low && next < high)
            narrow(next, atNext);
    }
    return root;
}

} // namespace meniscus::tank
