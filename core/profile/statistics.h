// Sums up a stretch of the timeline.
#pragma once

#include "core/profile/timeline.h"

namespace meniscus {

/// The mean cost of a sample. All are zero for no samples.
struct MeanCosts
{
    double totalMs = 0;
    std::vector<double> passMs;
};

MeanCosts meanCosts(Timeline::Samples samples, size_t passCount);

} // namespace meniscus
