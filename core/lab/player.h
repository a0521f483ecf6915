// Plays one run: onwards while it records the journal, or over the journal again from any moment.
#pragma once

#include "core/lab/pointer_queue.h"
#include "core/lab/progress.h"
#include "core/lab/waypoints.h"

namespace meniscus {

/// In the past, the journal drives the simulation. An edit of the physics or a press of the pointer then
/// starts a branch: the rest of the journal is dropped, and the run goes on with the present settings. Any
/// other edit waits for the journal's end. What happens goes into `news`.
class Player
{
public:
    /// The factory and the news must outlive it.
    Player(SimulationFactory& factory, const Preset& start, const Beginning& beginning, Progress& news,
           std::optional<Waypoints> inherited);

    /// Gives up its kept states, if a run that begins so has gone the same way.
    std::optional<Waypoints> bequeath(const Preset& start, const Beginning& beginning);

    Simulation& simulation() const { return *m_simulation; }
    Moment now() const { return m_stepper->now(); }
    Moment end() const { return m_journal.end(); }
    bool isMidStep() const { return m_stepper->isMidStep(); }
    bool isInPast() const { return now().steps < end().steps; }
    /// Whether further steps would change nothing.
    bool isAtRest() const;
    SimulationStatus status() const;

    void edit(const Preset& preset);
    void point(const Pointer& pointer);
    void endPause();

    /// These are for between two steps.
    void branchIfAsked();
    /// Whether takeEdit() would change anything.
    bool hasEdit() const { return !isInPast() && m_present != m_applied; }
    void takeEdit();
    KeptState save() const;
    /// Goes on from a state of a run that started as this one did, and forgets the journal.
    void restore(const KeptState& kept);

    /// The edits so far belong to the journal's end, and must not start a branch elsewhere.
    void leaveEditsAtEnd() { m_wantsBranch = false; }
    /// Whether renew() must come before setOutFor().
    bool mustRenewFor(qint64 steps, bool hasFailed) const;
    /// Makes the simulation anew, at its start. If that throws, the player is of no more use.
    void renew();
    /// Goes to the nearest kept state before this step. advance() does the rest of the way.
    void setOutFor(qint64 steps);
    bool hasGoal() const { return m_goal.has_value(); }
    void giveUpGoal() { m_goal.reset(); }

    /// Does the next short piece of a step, and returns whether that finished the step.
    bool advance(PassCosts& costs);

private:
    std::vector<double> measure() const;
    void resumeFrom(const KeptState& kept);
    void recall(const Waypoint& waypoint);
    void apply(const Preset& preset);
    void beginStep();
    void playEdits();
    void keepIfDue();
    void arrive();

    SimulationFactory& m_factory;
    Progress& m_news;
    const Preset m_start;
    Preset m_present; ///< as the user has it
    Preset m_applied;
    std::unique_ptr<Simulation> m_simulation;
    std::unique_ptr<Stepper> m_stepper;
    std::vector<Metric> m_metrics;  ///< as its last edit left them
    std::vector<Metric> m_measured; ///< those of m_applied
    EditRules m_rules;

    Journal m_journal;
    qsizetype m_editsPlayed = 0;
    Waypoints m_waypoints;
    double m_workMs = 0; ///< that it takes from the start to here
    std::optional<qint64> m_goal;
    qint64 m_nearGoal = -1;
    PointerQueue m_live;
    Pointer m_pointer; ///< of the step that is under way
    bool m_wantsBranch = false;
};

} // namespace meniscus
