// All that a script's simulation is at one moment.
#pragma once

#include "app/script/metric_log.h"
#include "core/lab/progress.h"

namespace meniscus::app {

/// What a script has made of a run, beside what the simulation holds.
struct ScriptHistory
{
    Preset start;
    MetricLog log{};
    /// A force and then a torque, by the body's number.
    QMap<qsizetype, QList<double>> pushes{};
    /// The SHA-1 of each file that it has read, by its path.
    QMap<QString, QString> files{};
    qint64 givenParticles = -1; ///< the most that have replaced the water, if any have
};

struct ScriptState
{
    ScriptHistory history;
    KeptState kept;

    QByteArray toBytes() const;
    /// Throws unless they are from this version of the program.
    static ScriptState fromBytes(const QByteArray& bytes, const SimulationTypes& types);
};

} // namespace meniscus::app
