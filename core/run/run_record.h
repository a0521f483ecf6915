// What run.json says about a run.
#pragma once

#include "core/run/export_options.h"

namespace meniscus {

/// What a run has in its folder. A record of the previous release lists only the copies.
struct RunContents
{
    QStringList outputs{}; ///< the names that are the run's to write, as filesOfOutputs() takes them
    QStringList copies{};  ///< of the files that the preset names
    std::optional<ExportOptions> exports{};
    QString physicsDigest{};
    std::optional<double> from{}; ///< s, where its statistics start; a run of the previous release has none
};

struct RunRecord
{
    enum class Status { Running, Finished, Interrupted, Failed };

    Status status = Status::Running;
    QString error; ///< why it failed
    QString device;
    QString backend;
    qint64 steps = 0;
    qint64 plannedSteps = 0;
    double simulatedSeconds = 0;
    double wallSeconds = 0;
    qint64 gpuBytes = 0;
    std::optional<quint64> stateHash; ///< only of a run that has ended between two steps
    QStringList warnings;
    RunContents contents;

    QString statusName() const;
    /// What the bits of a result depend on, beside the preset.
    QString madeBy() const;
    /// Sixteen hexadecimal digits, since many JSON readers would round a number that long. Empty without a
    /// hash.
    QString stateHashText() const;
};

QByteArray formatRunRecord(const RunRecord& record);

/// A run folder's record, but for its back end, its costs and its hash. Nothing if it is missing or damaged.
std::optional<RunRecord> readRunRecord(const QString& folder);

/// Changes what a finished run's record says of its statistics, and leaves the rest as it is.
void amendRunRecord(const QString& folder, const QStringList& outputs, double from);

/// Whether the folder has a run.json that begins as a record does, and can't be read.
bool hasDamagedRunRecord(const QString& folder);

} // namespace meniscus
