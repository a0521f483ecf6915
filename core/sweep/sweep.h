// A sweep in progress. Whatever runs the cases tells it how they fare, and it keeps the folder's files true.
#pragma once

#include "core/sweep/sweep_folder.h"
#include "core/sweep/sweep_summary.h"

#include <QElapsedTimer>

namespace meniscus {

class Sweep
{
public:
    struct Hooks
    {
        std::function<bool()> isInterrupted;
        /// Whether that is because the terminal has gone.
        std::function<bool()> hasHungUp;
        std::function<void(const QString&)> told;
        std::function<void(const QString&)> warned;
        /// With the share of this sitting's work that is done, and the cases' counts in words.
        std::function<void(double, const QString&)> progressed;
    };

    /// Makes the folder, with a summary in which the unfinished cases are pending.
    Sweep(SweepRequest request, Hooks hooks);

    const SweepRequest& request() const { return m_request; }
    const SweepFolder& folder() const { return m_folder; }
    const Hooks& hooks() const { return m_hooks; }
    const QList<qsizetype>& toRun() const { return m_toRun; }
    const std::vector<CaseOutcome>& outcomes() const { return m_outcomes; }
    qsizetype count(CaseOutcome::Status status) const;
    bool anySharedGpu() const;

    void started(qsizetype index);
    /// The case is to start again.
    void requeued(qsizetype index);
    /// The case has finished if its folder says so, and otherwise takes `status`. Without a `reason`, its
    /// folder or its log gives one.
    void ended(qsizetype index, CaseOutcome::Status status, const QString& reason = {});
    void sharedGpu(qsizetype index);
    void setSlurmJob(const QString& job);

    /// Writes what has changed, shows the progress, and sleeps for a moment.
    void idle();
    /// Writes sweep.json and summary.csv, each in one step.
    void save();

private:
    QString labelOf(qsizetype index) const;
    void showProgress();

    SweepRequest m_request;
    Hooks m_hooks;
    SweepFolder m_folder;
    SweepRecord m_record;
    QList<qsizetype> m_toRun;
    std::vector<CaseOutcome> m_outcomes;
    QStringList m_warnings; ///< those that were passed on, which most cases would repeat
    QElapsedTimer m_sinceProgress;
    bool m_changed = false;
};

} // namespace meniscus
