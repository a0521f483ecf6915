// What the profiler is looking at in the Lab's histories, and the charts that follow from that.
#pragma once

#include "core/profile/profile_charts.h"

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

    /// The selection, or else what is visible since the last change. Returns false if that has no step.
    bool pinBaseline();
    void clearBaseline();
    bool hasBaseline() const;

    double budget() const { return m_framesPerSecond; }
    void setBudget(double framesPerSecond);

    /// Thinned to about `points`, or whole for 0.
    Chart timeline(int points) const;
    std::vector<CostSummary> summary() const;
    QString summaryText() const;
    Chart comparison() const;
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
        std::optional<Convergence> convergence;
    };

    const Timeline& history() const;
    std::vector<CostSummary> summaryOf(Interval range) const;
    Interval rangeAfter(const Baseline& baseline) const;
    void moveTo(double from);
    std::vector<Timeline::Sample> countedSamples() const;

    const Lab& m_lab;
    const SimulationType* m_type;
    double m_spanSeconds = 30;
    double m_framesPerSecond = 60;
    std::optional<Moment> m_frozen;
    std::optional<Interval> m_selection;
    std::map<const SimulationType*, Baseline> m_baselines;
};

} // namespace meniscus::ui
