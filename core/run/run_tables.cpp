#include "core/run/run_tables.h"

#include "core/error.h"
#include "core/profile/timeline.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"
#include "core/table/csv_rows.h"
#include "core/text.h"

#include <cmath>

namespace meniscus {
namespace {

/// No timer resolves more than a nanosecond, and further digits would only be noise from summing.
double roundedMs(double ms)
{
    return std::round(ms * 1e6) / 1e6;
}

void replayCosts(const QString& path, const std::vector<Pass>& passes, Timeline& timeline)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        return;
    file.readLine();
    for (double seconds = 0; !file.atEnd();) {
        const QByteArrayList fields = file.readLine().trimmed().split(',');
        PassCosts costs;
        qsizetype column = 2;
        for (const Pass& pass : passes)
            costs.add(pass, fields.value(column++).toDouble());
        const double totalMs = std::max(0.0, fields.value(1).toDouble());
        seconds += totalMs / 1000;
        timeline.addAt(seconds, qint64(fields.value(0).toDouble()), {1, totalMs, costs});
    }
}

} // namespace

QStringList metricColumns(const std::vector<Metric>& metrics)
{
    QStringList columns{"step", "time_s"};
    for (const Metric& metric : metrics)
        columns.append(metric.key);
    return columns;
}

void RunTables::requireNoOtherColumns(const RunFolder& folder, const std::vector<Metric>& metrics)
{
    QFile file(folder.filePath(RunFolder::kMetrics));
    const QString head = file.open(QIODevice::ReadOnly) ? textOf(file.readLine()) : QString();
    const QStringList own = metricColumns(metrics);
    CsvRow row;
    for (const QString& cell :
         head.endsWith('\n') && CsvRows(head, ',').next(row) ? row.cells : QStringList())
        if (const QString column = unguardedCell(cell); !own.contains(column))
            throw badInput(QString("%1: has a column \"%2\", which the run would not write again. Move the "
                                   "file away, or put the original back.")
                               .arg(file.fileName(), column));
}

RunTables::RunTables(const RunFolder& folder, const std::vector<Metric>& metrics)
    : m_metrics(folder.filePath(RunFolder::kMetrics), metricColumns(metrics)),
      m_profilePath(folder.filePath(RunFolder::kProfile))
{
    startProfile(); // so that a run which ends before its first step has the file too
}

RunTables::RunTables(const RunFolder& folder, const Marks& marks, Timeline& timeline)
    : m_metrics(folder.filePath(RunFolder::kMetrics), marks.metrics),
      m_profilePath(folder.filePath(RunFolder::kProfile))
{
    // Lost timings are no reason to give up a run.
    if (!marks.profile.isIn(m_profilePath)) {
        startProfile();
        return;
    }
    m_passes = marks.passes;
    m_profile = std::make_unique<CsvWriter>(m_profilePath, marks.profile);
    replayCosts(m_profilePath, m_passes, timeline);
}

RunTables::Marks RunTables::marks()
{
    return {m_metrics.mark(), m_profile->mark(), m_passes};
}

void RunTables::addMetrics(qint64 step, double seconds, const std::vector<double>& values)
{
    std::vector<double> row{double(step), seconds};
    row.insert(row.end(), values.begin(), values.end());
    m_metrics.addRow(row);
}

void RunTables::addCosts(qint64 step, double totalMs, const PassCosts& costs)
{
    if (m_passes.empty() && !costs.list().empty()) {
        for (const PassCost& cost : costs.list())
            m_passes.push_back(cost.pass);
        startProfile();
    }
    std::vector<double> row{double(step), roundedMs(totalMs)};
    for (const Pass& pass : m_passes)
        row.push_back(roundedMs(costs.ms(pass.name)));
    m_profile->addRow(row);
}

void RunTables::startProfile()
{
    QStringList columns{"step", "total_ms"};
    for (const Pass& pass : m_passes)
        columns.append(pass.name + "_ms");
    m_profile = std::make_unique<CsvWriter>(m_profilePath, columns);
}

} // namespace meniscus
