#include "core/study/run_tables.h"

#include "core/study/run_folder.h"

#include <cmath>

namespace meniscus {
namespace {

QStringList metricColumns(const std::vector<Metric>& metrics)
{
    QStringList columns{"step", "time_s"};
    for (const Metric& metric : metrics)
        columns.append(metric.key);
    return columns;
}

/// No timer resolves more than a nanosecond, and further digits would only be noise from summing.
double roundedMs(double ms)
{
    return std::round(ms * 1e6) / 1e6;
}

} // namespace

RunTables::RunTables(const RunFolder& folder, const std::vector<Metric>& metrics)
    : m_metrics(folder.filePath(RunFolder::kMetrics), metricColumns(metrics)),
      m_profilePath(folder.filePath(RunFolder::kProfile))
{
    startProfile(); // so that a run which ends before its first step has the file too
}

void RunTables::addMetrics(qint64 step, double seconds, const std::vector<double>& values)
{
    std::vector<double> row{double(step), seconds};
    row.insert(row.end(), values.begin(), values.end());
    m_metrics.addRow(row);
}

void RunTables::addCosts(qint64 step, double totalMs, const PassCosts& costs)
{
    if (!std::exchange(m_hasCosts, true)) {
        for (const PassCost& cost : costs.list())
            m_passes.append(cost.pass.name);
        startProfile();
    }
    std::vector<double> row{double(step), roundedMs(totalMs)};
    for (const QString& pass : m_passes)
        row.push_back(roundedMs(costs.ms(pass)));
    m_profile->addRow(row);
}

void RunTables::startProfile()
{
    QStringList columns{"step", "total_ms"};
    for (const QString& pass : m_passes)
        columns.append(pass + "_ms");
    m_profile = std::make_unique<CsvWriter>(m_profilePath, columns);
}

} // namespace meniscus
