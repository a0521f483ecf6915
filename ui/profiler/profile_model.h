// What the profiler is looking at in the Lab's histories, and the charts that follow from that.
#pragma once

#include "core/profile/profile_charts.h"
#include "ui/profiler/overlay_store.h"

#include <QObject>

#include <map>

namespace meniscus {
class Lab;
struct SimulationType;
} // namespace meniscus

namespace meniscus::ui {

class ProfileModel : public QObject
{
    Q_OBJECT

public:
    explicit ProfileModel(Lab& lab);

    /// While frozen, the charts stand still and the histories go on growing.
    bool isFrozen() const { return m_frozen.has_value(); }
    void setFrozen(bool frozen);

    /// These are in the timeline's seconds. Panning freezes.
    Interval visibleRange() const;
    void zoom(double factor, double around);
    void pan(double by);
    void showWholeHistory();
    void select(std::optional<Interval> range);
    /// The selection, or else the visible range.
    Interval range() const { return m_selection.value_or(visibleRange()); }

    /// Returns false if nothing has run in range().
    bool pinBaseline();
    void clearBaseline();
    bool hasBaseline() const;

    double budget() const { return m_framesPerSecond; }
    void setBudget(double framesPerSecond);
    void chooseMetric(const QString& key);
    /// Of the chosen one if this simulation has it, else of its last, which is a probe if there are any.
    size_t metricIndex() const;
    void setMetricRange(std::optional<Interval> range);
    /// The measurements over the metric with this key. They outlast changes of preset, and the program.
    const std::optional<Overlay>& overlay(const QString& key) const { return m_overlays.find(key); }
    void setOverlay(const QString& key, const std::optional<Overlay>& overlay);

    /// Thinned to about `points`, or whole for 0.
    Chart timeline(int points) const;
    std::vector<CostSummary> summary() const;
    QString summaryText() const;
    Chart comparison() const;
    Chart metric() const;
    Chart metricWithoutOverlay() const;
    Chart residual() const;

signals:
    /// By a call, and not because a history has grown.
    void changed();

private:
    struct Baseline
    {
        Interval range;
        std::vector<CostSummary> costs;
    };

    struct Moment
    {
        Interval range;
        MetricHistory history;
        std::optional<Convergence> convergence;
    };

    const Timeline& history() const;
    std::vector<CostSummary> summaryOf(Interval range) const;
    Interval rangeAfter(const Baseline& baseline) const;
    void moveTo(double from);
    void followMetrics(const QList<qsizetype>& origins);

    const Lab& m_lab;
    const SimulationType* m_type;
    double m_spanSeconds = 30;
    double m_framesPerSecond = 60;
    std::optional<Moment> m_frozen;
    std::optional<Interval> m_selection;
    std::map<const SimulationType*, Baseline> m_baselines;
    std::vector<Metric> m_metrics;
    QString m_metricKey;
    std::optional<Interval> m_metricRange;
    OverlayStore m_overlays;
};

} // namespace meniscus::ui
