// How each case of a sweep stands, and the table that says so.
#pragma once

#include "core/study/run_length.h"
#include "core/study/sweep_record.h"

#include <QJsonValue>

namespace meniscus {

struct CaseOutcome
{
    enum class Status { Pending, Running, Finished, Interrupted, Failed };

    Status status = Status::Pending;
    QString note; ///< why it has not finished
    QString device;
    QStringList resultKeys; ///< step_ms, and the columns of metrics.csv
    QList<double> results;

    QString statusName() const;

    /// Takes the device and the results from a run folder, as far as it has them.
    void readResults(const QString& folder);
};

/// A run's run.json. It has no keys if it is missing or damaged.
QJsonValue runRecordIn(const QString& folder);

/// The steps that a run lacks of this length; negative if it has more. Nothing unless it has finished.
std::optional<qint64> stepsLacking(const QJsonValue& runRecord, const RunLength& length);

/// summary.csv, with one outcome for each case of the record.
QByteArray formatSummary(const SweepRecord& record, const std::vector<CaseOutcome>& outcomes);

} // namespace meniscus
