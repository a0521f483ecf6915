// What the Lab and its Runner tell each other. All of it is values, so the two share nothing that changes.
#pragma once

#include "core/model/stepper.h"

namespace meniscus {

/// What is known of a simulation outside the Runner's thread.
struct SimulationStatus
{
    std::vector<Metric> metrics;
    std::vector<double> values; ///< of those, after the last step
    double stepSeconds = 0;
    std::optional<Convergence> convergence;
    EditRules rules;
};

/// All that a run needs to go on from a moment, beside the preset that it started from.
struct KeptState
{
    Preset preset; ///< with the edits that the simulation had taken
    QByteArray state;
    Moment moment;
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

    bool operator==(const RunState&) const = default;
};

/// What has happened to a run since the report before.
struct Progress
{
    struct Sample
    {
        double seconds = 0;
        std::vector<double> values;
        std::optional<Pointer> pointer; ///< that the step took; none at the start
    };

    RunTicket run;
    std::optional<SimulationStatus> status; ///< none if it could not start
    RunState state;
    std::vector<Sample> samples;
    double ms = 0;
    PassCosts costs;
    QStringList warnings;
    QString failure;
    bool endsSnapshot = false;
    std::optional<KeptState> snapshot; ///< none if that has failed
};

} // namespace meniscus
