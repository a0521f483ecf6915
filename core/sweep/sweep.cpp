#include "core/sweep/sweep.h"

#include "core/error.h"
#include "core/files.h"
#include "core/study/study_table.h"

#include <QThread>

namespace meniscus {
namespace {

using CaseStatus = CaseOutcome::Status;

constexpr int kIdleMs = 20;
constexpr int kProgressMs = 1000;

QString lastLineOf(const QString& path)
{
    constexpr qint64 kTailBytes = 2000;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly) || !file.seek(std::max<qint64>(file.size() - kTailBytes, 0)))
        return {};
    return QString::fromUtf8(file.read(kTailBytes)).trimmed().section('\n', -1).remove("error: ");
}

} // namespace

Sweep::Sweep(SweepRequest request, Hooks hooks)
    : m_request(std::move(request)),
      m_hooks(std::move(hooks)),
      m_folder(m_request),
      m_toRun(m_request.unfinished())
{
    const SweepRecord earlier = SweepFolder::earlierRecord(m_request);
    m_record.exports = m_request.exports;
    m_record.from = m_request.from;
    m_record.hasResponses = m_request.sendsRegularWaves();
    m_record.copies = earlier.copies;
    for (const Variation& variation : m_request.variations)
        m_record.keys.append(variation.knob.key);
    for (qsizetype i = 0; i < std::ssize(m_request.cases); ++i) {
        m_record.cases.push_back(
            {m_request.cases[i].values, i < std::ssize(earlier.cases) && earlier.cases[i].sharedGpu});
        CaseOutcome& outcome = m_outcomes.emplace_back();
        if (!m_toRun.contains(i)) {
            outcome.status = CaseStatus::Finished;
            outcome.readResults(m_request.pathOf(i), m_request.from);
        }
    }
    save(); // first, so that no file is ever there without its record
    m_folder.takeInputs(m_request, m_record.copies);
    save();
}

qsizetype Sweep::count(CaseStatus status) const
{
    return std::ranges::count(m_outcomes, status, &CaseOutcome::status);
}

bool Sweep::anySharedGpu() const
{
    return std::ranges::any_of(m_record.cases, &SweepRecord::Case::sharedGpu);
}

void Sweep::started(qsizetype index)
{
    m_outcomes[index] = {};
    m_outcomes[index].status = CaseStatus::Running;
    m_changed = true;
}

void Sweep::requeued(qsizetype index)
{
    m_outcomes[index] = {};
    m_changed = true;
    m_hooks.told(labelOf(index) + ": was requeued, and will resume.");
}

void Sweep::ended(qsizetype index, CaseStatus status, const QString& reason)
{
    const RunRecord record = readRunRecord(m_request.pathOf(index)).value_or(RunRecord());
    const bool finished = m_request.hasFinished(index);
    CaseOutcome& outcome = m_outcomes[index];
    outcome.status = finished ? CaseStatus::Finished : status;
    outcome.note = finished ? QString() : reason;
    if (outcome.status == CaseStatus::Failed && reason.isEmpty())
        outcome.note =
            (record.error.isEmpty() ? lastLineOf(m_folder.logOf(index)) : record.error).simplified();
    outcome.readResults(m_request.pathOf(index), m_request.from);
    m_changed = true;

    m_hooks.told(labelOf(index) + ": " + (outcome.statusName() + ". " + outcome.note).trimmed());
    for (const QString& warning : record.warnings) {
        if (m_warnings.contains(warning))
            continue;
        m_warnings.append(warning);
        m_hooks.warned(caseFolder(index) + ": " + warning);
    }
}

void Sweep::sharedGpu(qsizetype index)
{
    m_record.cases[index].sharedGpu = true;
    m_changed = true;
}

void Sweep::setSlurmJob(const QString& job)
{
    m_record.slurmJob = job;
    m_changed = true;
}

void Sweep::idle()
{
    try {
        if (m_changed)
            save();
    } catch (const Error& error) {
        m_hooks.warned(error.message()); // the cases may well go on, and the next change tries again
    }
    if (!m_sinceProgress.isValid() || m_sinceProgress.hasExpired(kProgressMs))
        showProgress();
    QThread::msleep(kIdleMs);
}

void Sweep::save()
{
    m_changed = false;
    writeFile(m_folder.filePath(SweepFolder::kRecord), formatSweepRecord(m_record));
    writeFile(m_folder.filePath(StudyTable::kSummary), formatSummary(m_record, m_outcomes));
}

QString Sweep::labelOf(qsizetype index) const
{
    return caseLabel(m_request.cases[index], m_request.variations);
}

void Sweep::showProgress()
{
    double done = 0;
    for (const qsizetype index : m_toRun) {
        if (m_outcomes[index].status == CaseStatus::Running) {
            if (const std::optional<RunRecord> record = readRunRecord(m_request.pathOf(index)))
                done += double(record->steps) / double(std::max<qint64>(record->plannedSteps, 1));
        } else if (m_outcomes[index].status != CaseStatus::Pending) {
            ++done;
        }
    }
    m_hooks.progressed(done / double(m_toRun.size()), QString("%1 of %2 finished, %3 running")
                                                          .arg(count(CaseStatus::Finished))
                                                          .arg(m_outcomes.size())
                                                          .arg(count(CaseStatus::Running)));
    m_sinceProgress.start();
}

} // namespace meniscus
