#include "core/sweep/sweep_summary.h"

#include "core/error.h"
#include "core/run/run_analysis.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"
#include "core/study/study_table.h"
#include "core/sweep/sweep_plan.h"
#include "core/table/csv_writer.h"

#include <cmath>

namespace meniscus {
namespace {

RunColumns columnsOrNone(const QString& path, const QStringList& only)
{
    try {
        return readRunColumns(path, only);
    } catch (const Error&) {
        return {}; // a case that failed early has no tables
    }
}

} // namespace

QString CaseOutcome::statusName() const
{
    static const QStringList names{"pending", "running", "finished", "interrupted", "failed"};
    return names[qsizetype(status)];
}

void CaseOutcome::readResults(const QString& folder, double from)
{
    device = readRunRecord(folder).value_or(RunRecord()).device;
    const RunColumns profile = columnsOrNone(QDir(folder).filePath(RunFolder::kProfile), {"total_ms"});
    const RunColumns metrics = columnsOrNone(QDir(folder).filePath(RunFolder::kMetrics), {});
    resultKeys = QStringList{StudyTable::kStepCost} + metrics.keys;
    results = {std::round(profile.settledMean("total_ms") * 1e6) / 1e6};
    for (const std::vector<double>& column : metrics.values)
        results.append(column.empty() ? NAN : column.back());
    if (!RunFolder::hasStatistics(folder, from))
        return;
    for (const auto& [key, figure] : readRunStatistics(folder)) {
        resultKeys.append(key);
        results.append(figure);
    }
}

qint64 stepsFor(const RunLength& length, const RunRecord& record)
{
    // A run of no steps doesn't tell how long a step is, but then any length will show what it lacks.
    const bool hasStepped = record.steps > 0 && record.simulatedSeconds > 0;
    return length.stepCount(hasStepped ? record.simulatedSeconds / double(record.steps) : 1);
}

QByteArray formatSummary(const SweepRecord& record, const std::vector<CaseOutcome>& outcomes)
{
    QStringList resultKeys{StudyTable::kStepCost};
    for (const CaseOutcome& outcome : outcomes)
        resultKeys += outcome.resultKeys;
    resultKeys.removeDuplicates();

    QByteArray csv = csvLine(QStringList{"run", "status"} + record.keys + resultKeys +
                             QStringList{"device", "shared_gpu", "note"});
    for (size_t i = 0; i < outcomes.size(); ++i) {
        const CaseOutcome& outcome = outcomes[i];
        QStringList cells{caseFolder(qsizetype(i)), outcome.statusName()};
        for (const Value& value : record.cases[i].values)
            cells.append(toText(value));
        const bool hasAll = outcome.resultKeys == resultKeys; // a search for each of thousands is slow
        for (qsizetype column = 0; column < resultKeys.size(); ++column)
            cells.append(numberCell(outcome.results.value(
                hasAll ? column : outcome.resultKeys.indexOf(resultKeys[column]), NAN)));
        csv += csvLine(cells << outcome.device << toText(record.cases[i].sharedGpu) << outcome.note);
    }
    return csv;
}

} // namespace meniscus
