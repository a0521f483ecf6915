// The profiler's charts, from the histories that they show.
#pragma once

#include "core/profile/chart.h"
#include "core/profile/metric.h"
#include "core/profile/statistics.h"

namespace meniscus {

/// GPU passes, with CPU passes hatched on top, and their wall time. `samples` are thinned to about `points`,
/// or not at all for 0. The legend's means count them all.
Chart costChart(const Timeline& timeline, Timeline::Samples samples, TimelineAxis axis, Interval range,
                int points);

Chart summaryChart(const std::vector<CostSummary>& rows);

/// Median costs as paired bars, with their quartiles and the difference for each pass.
Chart comparisonChart(const std::vector<CostSummary>& before, const std::vector<CostSummary>& after);

Chart convergenceChart(const Convergence& convergence);

} // namespace meniscus
