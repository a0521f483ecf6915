// The batch script that runs a sweep's cases as one job array.
#pragma once

#include "core/sweep/sweep_folder.h"

namespace meniscus {

/// One word of bash that stands for just this text, on one line.
QString shellQuoted(const QString& text);

/// "0-2,5%4": a task for each of these cases, with at most `jobs` at once unless that is 0.
QString arraySpecification(const QList<qsizetype>& cases, qsizetype jobs);

/// It holds the base preset, so a case that starts days later doesn't see edits made since.
QByteArray slurmScript(const SweepRequest& request, const QList<qsizetype>& cases, qsizetype jobs);

/// Where and when a task started, as its script has written into its log.
struct TaskStart
{
    QString place; ///< the node, with the GPUs that were granted
    qint64 msSinceEpoch = 0;
};

/// The last start, for a task that was requeued.
std::optional<TaskStart> taskStartIn(const QString& logPath);

} // namespace meniscus
