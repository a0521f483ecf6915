// What sweep.json says about a sweep.
#pragma once

#include "core/model/knob.h"
#include "core/run/export_options.h"

namespace meniscus {

struct SweepRecord
{
    /// The newest format that this build reads, and the one that it writes.
    static constexpr int kFormat = 1;

    struct Case
    {
        QList<Value> values; ///< one for each key
        bool sharedGpu = false;
    };

    QStringList keys;
    std::vector<Case> cases; ///< each in the folder that caseFolder() names
    QString slurmJob;        ///< "ID" or "ID;CLUSTER", until the array is seen to end
    std::optional<ExportOptions> exports;
    std::optional<double> from;    ///< s, where the statistics start; the previous release has none
    bool hasResponses = false;     ///< whether the files of responses to waves are the sweep's own
    QMap<QString, QString> copies; ///< their names in SweepFolder::kCopies, by the paths of their sources
};

QByteArray formatSweepRecord(const SweepRecord& record);

/// Throws if the file is damaged or of a newer format.
SweepRecord readSweepRecord(const QString& path);

} // namespace meniscus
