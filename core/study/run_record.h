// What run.json says about a run.
#pragma once

#include <QStringList>

#include <optional>

namespace meniscus {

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
    /// Sixteen hexadecimal digits, since many JSON readers would round a number that long. Empty without a
    /// hash.
    QString stateHashText() const;
};

/// `copies` are the names of the files that the run has copied into its folder.
QByteArray formatRunRecord(const RunRecord& record, const QStringList& copies);

/// The copies that a run.json lists. A damaged one lists none.
QStringList copiesInRunRecord(const QByteArray& json);

} // namespace meniscus
