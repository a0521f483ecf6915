// What the Lab knows of the run of one kind of simulation, from its Runner's reports.
#pragma once

#include "core/lab/documents.h"
#include "core/lab/past_run.h"

namespace meniscus {

/// A moment of a run, to return to.
struct Snapshot
{
    PastRun run; ///< up to there
    KeptState kept;
    SimulationStatus simulation;

    QString moment() const { return QString("t = %1 s").arg(kept.moment.seconds, 0, 'f', 3); }
    /// The present settings, but for those that its simulation could only take by restarting. `check` throws
    /// for settings that can't run.
    Preset settingsOnReturn(const Preset& present, const std::function<void(const Preset&)>& check) const;
};

/// A simulation from its start, and how far it has come.
struct LiveRun : RunState
{
    std::shared_ptr<const Preset> start; ///< that the simulation is made from; null if there is none
    std::optional<SimulationStatus> simulation;
    bool isStarting = false;
    bool isTakingSnapshot = false;
    /// What ran before, to go back to if this run can't start.
    std::optional<Document> fallback;
    QString failure; ///< why it can't go on; empty if it can
    Journal journal;
    Preset last; ///< `start`, with the journal's edits
    std::vector<Metric> metrics;
    MetricHistory history;          ///< of those, up to the journal's end
    std::optional<qint64> goal;     ///< the step that was asked for last, until the run is there
    QString folder;                 ///< the name of the one that its curves were read from, until it branches
    bool hasLeftFolder = false;     ///< its states differ from those curves
    std::optional<PastRun> waiting; ///< that was opened while it could not start

    /// A new run of the preset, or one that goes as `past` did, and then perhaps from a snapshot of that.
    static LiveRun of(const Preset& preset, bool starts, const PastRun* past, const Snapshot* snapshot);

    bool isInPast() const { return steps < journal.end().steps; }
    double wantedSeconds() const { return goal ? journal.secondsAt(*goal) : seconds; }
    /// It must have a start.
    PastRun asPast() const { return {*start, journal, metrics, history, folder}; }
    /// Returns whether the present state is the first that differs from the folder's curves.
    bool leavesFolder();
};

struct Experiment
{
    /// What a report has changed.
    struct News
    {
        bool hasStarted = false;
        bool hasMoved = false;
        bool hasEndedSnapshot = false;
        /// If the metrics are others: the place that each had before, or -1 for a new one.
        std::optional<QList<qsizetype>> origins{};
    };

    LiveRun run;
    std::optional<Snapshot> snapshot;
    Ghosts ghosts;
    Timeline timeline;
    Preset marked;       ///< as the timeline's last change left it
    bool isHeld = false; ///< its settings may be edited, but are not to run until the user asks

    void leaveGhost();
    /// The report must be of this run, and have a status. `speed` is the clock's.
    News take(const Progress& progress, double speed);

    /// Each of these leaves a mark in the timeline.
    void markEdits(const Preset& now);
    void markPreset(const Preset& now);
    void markReturn(double leftSeconds, double seconds);
};

} // namespace meniscus
