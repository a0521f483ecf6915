// The states of a run that are kept for rewinding, spread evenly over the work that it took and within a
// budget of memory.
#pragma once

#include "core/model/stepper.h"

namespace meniscus {

struct Waypoint
{
    Stepper::Clock clock;
    qsizetype edits = 0; ///< of the journal, that the simulation had taken
    Preset preset;       ///< with those
    std::any tools;
    Memento state;
    double workMs = 0; ///< from the run's start

    qint64 steps() const { return clock.now.steps; }
};

class Waypoints
{
public:
    static constexpr size_t kMost = 40;
    /// A replay this short is no wait.
    static constexpr double kLeastGapMs = 150;

    explicit Waypoints(qint64 budgetBytes) : m_budget(budgetBytes) {}

    /// Whether a state that took this much work is far enough from those that are kept.
    bool wants(qint64 steps, double workMs) const;
    /// Of keeping one. They lie so far apart that this takes under a tenth of the time.
    void noteCost(double ms) { m_costMs = ms; }
    /// Then drops those that are missed least, until the rest fit.
    void add(Waypoint waypoint);
    /// For a state that there turned out to be no room for.
    void halveBudget();
    /// One more is kept just before the place that the user has gone to, so that stepping back is quick.
    void setNearby(Waypoint waypoint);
    void dropAfter(qint64 steps, qsizetype edits);

    /// The last at this step or before it. Null if there is none.
    const Waypoint* before(qint64 steps) const;
    qint64 bytes() const;

private:
    void fitBudget();

    qint64 m_budget;
    double m_gapMs = kLeastGapMs;
    double m_costMs = 0;
    std::vector<Waypoint> m_spread; ///< by their steps
    std::optional<Waypoint> m_nearby;
};

} // namespace meniscus
