// What the Lab knows of the run of one kind of simulation, from its Runner's reports.
#pragma once

#include "core/lab/documents.h"
#include "core/lab/progress.h"
#include "core/profile/metric_history.h"

namespace meniscus {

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
    MetricHistory history;
};

/// A moment of a run, to return to.
struct Snapshot
{
    Preset start; ///< as in LiveRun
    KeptState kept;
    SimulationStatus simulation;
    MetricHistory history;

    QString moment() const { return QString("t = %1 s").arg(kept.moment.seconds, 0, 'f', 3); }
};

struct Experiment
{
    LiveRun run;
    std::optional<Snapshot> snapshot;
    Timeline timeline;
    Preset marked;       ///< as the timeline's last change left it
    bool isHeld = false; ///< its settings may be edited, but are not to run until the user asks
};

} // namespace meniscus
