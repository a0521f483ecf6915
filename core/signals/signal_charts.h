// The charts of what runs have measured: against time, against each other, and as spectra.
#pragma once

#include "core/profile/metric.h"
#include "core/profile/metric_history.h"
#include "core/profile/overlay.h"
#include "core/signals/reflection.h"

#include <map>

namespace meniscus {

struct SignalChoice
{
    struct Run
    {
        QString name;
        std::vector<Metric> metrics;
        MetricHistory history;
    };

    std::vector<Metric> metrics{};
    std::vector<Run> runs{};               ///< the current one, and then its ghosts
    std::map<QString, Overlay> overlays{}; ///< by the metric's key
    std::optional<Interval> tare{};        ///< each run's curve loses its mean over this time
    bool isApart = false;                  ///< else those of one kind share a plot
};

/// Which points of its curves a chart holds.
enum class Coverage {
    Whole,
    Range,   ///< all that are in its range
    Outline, ///< those that it takes to paint its range, which are no ground for statistics
};

/// The dashes tell the runs apart. The colours tell the metrics apart, or the runs if there is only one
/// metric.
Chart timeChart(const SignalChoice& choice, const std::optional<Interval>& range = {},
                Coverage coverage = Coverage::Whole);

/// The other metrics against the first, within a window of time.
Chart crossChart(const SignalChoice& choice, const std::optional<Interval>& window);

Chart spectrumChart(const SignalChoice& choice, const std::optional<Interval>& window);

/// The height of each wave against the time of its middle.
Chart waveHeightsChart(const SignalChoice& choice, const std::optional<Interval>& window);

/// At the wave gauges among the metrics, in the current run.
Reflection reflectionOf(const SignalChoice& choice, const std::optional<Interval>& window);

Chart reflectionChart(const Reflection& reflection, const std::optional<Interval>& window);

} // namespace meniscus
