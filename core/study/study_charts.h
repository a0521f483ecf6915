// The charts of a study: its results against its knobs, and its runs laid over each other.
#pragma once

#include "core/profile/chart.h"
#include "core/study/study_table.h"

namespace meniscus {

/// More would be neither readable nor told apart by colour. The caption says if some are left out.
constexpr size_t kMaxStudySeries = 15;

/// What stands for a run's curve of a metric.
enum class Statistic { Last, Highest, Lowest, Mean, Deviation, Period, Response };

/// In their order.
QStringList statisticLabels();

/// A column's values in the finished cases against a knob's, with a series for each combination of the other
/// knobs. Without a knob, it is against the cases' names. All but Statistic::Last read each case's metrics,
/// within the window of time.
Chart resultChart(const StudyTable& table, size_t result, std::optional<size_t> knob,
                  Statistic statistic = Statistic::Last, const std::optional<Interval>& window = {});

/// The result to show first: a probe's, or else an energy, or else one that differs between the cases.
std::optional<size_t> leadingResult(const StudyTable& table);

/// The leading result against the first knob.
Chart studyChart(const StudyTable& table);

/// The result whose response to waves is shown first: the height of a body, or else the leading one.
std::optional<size_t> respondingResult(const StudyTable& table);

/// That result's response against the period, or else the first knob, from the time at which the study's
/// statistics start.
Chart responseChart(const StudyTable& table);

/// A column of metrics.csv against time, in each of these cases.
Chart curvesChart(const StudyTable& table, const std::vector<size_t>& cases, const StudyColumn& metric);

/// The mean cost of each pass, in each of these cases.
Chart passCostsChart(const StudyTable& table, const std::vector<size_t>& cases);

} // namespace meniscus
