// How each case of a sweep stands, and the table that says so.
#pragma once

#include "core/model/run_length.h"
#include "core/run/run_record.h"
#include "core/sweep/sweep_record.h"

namespace meniscus {

struct CaseOutcome
{
    enum class Status { Pending, Running, Finished, Interrupted, Failed };

    Status status = Status::Pending;
    QString note; ///< why it has not finished
    QString device;
    QStringList resultKeys; ///< step_ms, the columns of metrics.csv, and their statistics
    QList<double> results;

    QString statusName() const;

    /// Takes the device and the results from a run folder, as far as it has them. Statistics count only if
    /// they start at `from`.
    void readResults(const QString& folder, double from);
};

/// The steps that cover this length in a run that has taken some.
qint64 stepsFor(const RunLength& length, const RunRecord& record);

/// summary.csv, with one outcome for each case of the record.
QByteArray formatSummary(const SweepRecord& record, const std::vector<CaseOutcome>& outcomes);

} // namespace meniscus
