// A flume of potential flow on the CPU, in which a paddle's motion is tried before the tank runs it.
#pragma once

#include "core/tank/waves/paddle_signal.h"

namespace meniscus::tank {

struct Rehearsal
{
    static constexpr int kStepsInPeriod = 48;

    PaddleSite site;
    double period;   ///< s, that is typical of the waves
    double distance; ///< m from the paddle to the gauge

    /// The surface at the gauge before each of so many steps from time 0. Empty if the waves break.
    std::vector<double> run(int steps, const std::function<double(double)>& strokeAt) const;
};

} // namespace meniscus::tank
