// Sums up a stretch of the timeline.
#pragma once

#include "core/profile/timeline.h"
#include <optional>

namespace meniscus {

/// The mean cost of a sample. All are zero for no samples.
struct MeanCosts
{
    double totalMs = 0;
    std::vector<double> passMs;
};

MeanCosts meanCosts(Timeline::Samples samples, size_t passCount);

/// The cost of one pass over many samples, in ms. Percentiles are by nearest rank.
struct CostSummary
{
    Pass pass;
    double mean = 0;
    double p25 = 0;
    double median = 0;
    double p75 = 0;
    double p95 = 0;
    double p99 = 0;
    double max = 0;
    double share = 0; ///< of the total, from 0 to 1
};

/// The total, which is wall time, and then each pass that has run. Empty for no samples.
std::vector<CostSummary> summarize(const std::vector<Pass>& passes, Timeline::Samples samples);

/// Those that took a step after the warm-up.
std::vector<Timeline::Sample> workingSamples(Timeline::Samples samples);

/// What one substep costs, and then each pass in a substep that runs it; and the same for one picture. So the
/// figures depend neither on how many steps fit into a frame, nor on how many substeps those take.
std::vector<CostSummary> summarizeEach(const Timeline& timeline, Timeline::Samples samples);

/// A height for a chart of these that cuts off a few outliers, and nothing else. None if there are none.
std::optional<double> heightWithoutOutliers(Timeline::Samples samples);

} // namespace meniscus
