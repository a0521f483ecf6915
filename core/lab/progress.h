// What the Lab and its Runner tell each other. All of it is values, so the two share nothing that changes.
#pragma once

#include "core/lab/journal.h"
#include "core/profile/substep_count.h"

namespace meniscus {

/// What is known of a simulation outside the Runner's thread.
struct SimulationStatus
{
    std::vector<Metric> metrics;
    std::vector<double> values; ///< of those, after the last step
    double stepSeconds = 0;
    std::optional<Convergence> convergence;
    EditRules rules;
    Preset preset; ///< with the edits that it has taken
};

/// All that a run needs to go on from a moment, beside the preset that it started from.
struct KeptState
{
    Preset preset; ///< with the edits that the simulation had taken
    QByteArray state;
    Moment moment;
    std::any tools{};
    qsizetype edits = 0; ///< of the journal, that it had taken
    double workMs = 0;
};

/// Where a run begins, and what it is known to go through.
struct Beginning
{
    std::optional<KeptState> kept{}; ///< none for its start
    Journal journal{};
    bool rewinds = true; ///< whether it keeps states on its way, so that seeking is quick
};

/// A run is known by the preset that it started from. Once the Lab lets go of that, the run is given up.
using RunTicket = std::weak_ptr<const Preset>;

/// Where a run stands.
struct RunState
{
    qint64 steps = 0;
    double seconds = 0; ///< simulated
    bool midStep = false;
    bool isAsleep = false;  ///< playing, but at rest
    bool isTurning = false; ///< so more reports follow unasked
    bool isSeeking = false; ///< on its way to a moment that was asked for
    bool hasFailed = false;

    bool operator==(const RunState&) const = default;
};

/// What has happened to a run since the report before.
struct Progress
{
    struct Sample
    {
        Moment moment;
        std::vector<double> values;
        std::optional<Pointer> pointer; ///< that the step took; none at the start
    };

    struct Branch
    {
        Moment moment;
        qsizetype edits = 0; ///< of the journal, that stay
    };

    RunTicket run;
    std::optional<SimulationStatus> status; ///< none if it could not start
    RunState state;
    /// These three change the journal, in this order. A step that is played again gives no sample.
    std::optional<Branch> branch;
    std::vector<Journal::Edit> edits;
    std::vector<Sample> samples;
    int timedSteps = 0; ///< that have ended within these costs, which leave out seeking
    double ms = 0;
    PassCosts costs;
    SubstepCounts substeps; ///< within these costs
    QStringList warnings;
    QString failure;
    bool isRefusal = false; ///< that failure is bad input, which only making the simulation could find
    bool endsSnapshot = false;
    std::optional<KeptState> snapshot; ///< none if that has failed
};

} // namespace meniscus
