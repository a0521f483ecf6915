// Writes metrics.csv and profile.csv as a run goes.
#pragma once

#include "core/model/simulation.h"
#include "core/table/csv_writer.h"

namespace meniscus {

class RunFolder;
class Timeline;

/// The header of metrics.csv.
QStringList metricColumns(const std::vector<Metric>& metrics);

class RunTables
{
public:
    struct Marks
    {
        CsvWriter::Mark metrics;
        CsvWriter::Mark profile;
        std::vector<Pass> passes; ///< the columns of profile.csv
    };

    /// Throws if writing metrics.csv again would lose a column that somebody has added.
    static void requireNoOtherColumns(const RunFolder& folder, const std::vector<Metric>& metrics);

    RunTables(const RunFolder& folder, const std::vector<Metric>& metrics);
    /// Cuts the tables back, and adds the costs that remain to `timeline`.
    RunTables(const RunFolder& folder, const Marks& marks, Timeline& timeline);

    Marks marks();

    /// Step 0 is the start.
    void addMetrics(qint64 step, double seconds, const std::vector<double>& values);

    /// The passes of the first step become the columns.
    void addCosts(qint64 step, double totalMs, const PassCosts& costs);

private:
    void startProfile();

    CsvWriter m_metrics;
    QString m_profilePath;
    std::unique_ptr<CsvWriter> m_profile;
    std::vector<Pass> m_passes;
};

} // namespace meniscus
