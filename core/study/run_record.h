// What run.json says about a run.
#pragma once

#include <QStringList>

#include <optional>

namespace meniscus {

constexpr qint64 kMaxRecordBytes = 10'000'000;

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

    QString statusName() const;
    /// What the bits of a result depend on, beside the preset.
    QString madeBy() const;
    /// Sixteen hexadecimal digits, since many JSON readers would round a number that long. Empty without a
    /// hash.
    QString stateHashText() const;
};

/// `copies` are the names of the files that the run has copied into its folder.
QByteArray formatRunRecord(const RunRecord& record, const QStringList& copies);

/// How far a run has come and how it ended. Nothing if the file is missing or damaged.
std::optional<RunRecord> readRunRecord(const QString& path);

/// The copies that a run.json lists. A damaged one lists none.
QStringList copiesInRunRecord(const QByteArray& json);

} // namespace meniscus
