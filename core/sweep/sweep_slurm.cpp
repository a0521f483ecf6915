#include "core/sweep/sweep_slurm.h"

#include "core/error.h"
#include "core/files.h"
#include "core/sweep/slurm.h"
#include "core/sweep/slurm_script.h"

#include <QDeadlineTimer>

namespace meniscus {
namespace {

/// Slurm's manual asks for as few calls of squeue as will do, so they thin out as the array ages. The
/// longest gap is well within the 300 s for which Slurm by default remembers how a task ended.
constexpr qint64 kShortestPollMs = 500;
constexpr qint64 kLongestPollMs = 30'000;
/// Twice the default KillWait, the time that a cancelled task has for its checkpoint.
constexpr qint64 kCancelWaitMs = 60'000;
/// NFS by default remembers for up to a minute that a file is not there.
constexpr qint64 kResultsWaitMs = 75'000;

class ArrayWatcher
{
public:
    ArrayWatcher(Sweep& sweep, QString job) : m_sweep(sweep), m_job(std::move(job)) {}

    /// Returns whether the array was seen to end.
    bool follow()
    {
        QElapsedTimer age;
        age.start();
        QDeadlineTimer nextPoll(kShortestPollMs), patience(QDeadlineTimer::Forever);
        for (; !patience.hasExpired(); m_sweep.idle()) {
            if (m_sweep.hooks().hasHungUp() && patience.isForever()) {
                m_sweep.hooks().told("Slurm job " + m_job + " goes on. Gather its results with --resume.");
                return false;
            }
            if (m_sweep.hooks().isInterrupted() && patience.isForever()) {
                if (!cancel())
                    return false;
                patience.setRemainingTime(kCancelWaitMs);
                age.start();
                nextPoll.setRemainingTime(0);
            }
            if (!nextPoll.hasExpired())
                continue;
            if (poll()) {
                lookAgain();
                return true;
            }
            nextPoll.setRemainingTime(std::clamp(age.elapsed() / 10, kShortestPollMs, kLongestPollMs));
        }
        m_sweep.hooks().warned("Slurm job " + m_job + " was cancelled, but has not yet left the queue.");
        return false;
    }

private:
    struct Stay
    {
        TaskStart start;
        qint64 endMs = 0;
    };

    bool cancel()
    {
        m_sweep.hooks().told("Cancelling Slurm job " + m_job + '.');
        try {
            slurm::cancel(m_job);
            return true;
        } catch (const Error& error) {
            m_sweep.hooks().warned(error.message() + ". The job may still run: cancel it with scancel.");
            return false;
        }
    }

    /// Returns whether every task has ended.
    bool poll()
    {
        QMap<qsizetype, slurm::Task> tasks;
        try {
            tasks = slurm::tasksOf(m_job);
        } catch (const Error& error) {
            // The tasks outlive a controller that is busy or restarting.
            sayOnce("Slurm doesn't answer, and the sweep keeps asking: " + error.message());
            return false;
        }
        for (const qsizetype index : m_sweep.toRun())
            update(index, tasks.contains(index) ? std::optional(tasks[index]) : std::nullopt);
        return std::ranges::all_of(tasks, &slurm::Task::hasEnded);
    }

    /// A shared file system may show a node's files only a while after its task has ended.
    void lookAgain()
    {
        using enum CaseOutcome::Status;
        const SweepRequest& request = m_sweep.request();
        for (bool isWaiting = true; isWaiting;) {
            isWaiting = false;
            for (const qsizetype index : m_sweep.toRun()) {
                const bool isAwaited =
                    m_awaited.contains(index) && m_sweep.outcomes()[index].status == Running;
                if (m_sweep.outcomes()[index].status != Finished && request.hasFinished(index)) {
                    m_sweep.ended(index, Finished);
                    noteSharing(index);
                } else if (isAwaited && m_sweep.hooks().isInterrupted()) {
                    m_sweep.ended(index, Interrupted, "Its results were not here yet.");
                } else if (isAwaited && m_awaited[index].hasExpired()) {
                    m_sweep.ended(index, Failed,
                                  "Its results are not here. Use a folder that the nodes share.");
                } else {
                    isWaiting |= isAwaited;
                }
            }
            for (const QDeadlineTimer pause(isWaiting ? kShortestPollMs : 0); !pause.hasExpired();)
                m_sweep.idle();
        }
    }

    /// A task that has ended can come back, since preemption and the loss of a node may requeue it.
    void update(qsizetype index, const std::optional<slurm::Task>& task)
    {
        using enum CaseOutcome::Status;
        const CaseOutcome::Status status = m_sweep.outcomes()[index].status;
        if (!task || task->hasEnded()) {
            if (status == Pending || status == Running)
                end(index, task ? task->state : QString());
        } else if (task->isRunning() && status != Running) {
            m_sweep.started(index);
        } else if (task->state == "PENDING" || task->state.contains("REQUEUE")) {
            static const QStringList usual{"None", "Resources", "Priority", "JobArrayTaskLimit", "BeginTime"};
            if (status != Pending)
                m_sweep.requeued(index);
            if (!usual.contains(task->reason))
                sayOnce("Slurm keeps cases waiting: " + task->reason);
        }
    }

    void end(qsizetype index, const QString& state)
    {
        using enum CaseOutcome::Status;
        const SweepRequest& request = m_sweep.request();
        const bool hasFailed =
            readRunRecord(request.pathOf(index)).value_or(RunRecord()).status == RunRecord::Status::Failed;
        if (state == "COMPLETED" && !m_awaited.contains(index) && !request.hasFinished(index)) {
            m_awaited[index].setRemainingTime(kResultsWaitMs);
            m_sweep.started(index);
            sayOnce("Waiting for the file system to show the results of cases that Slurm has completed.");
        }
        if (m_awaited.contains(index) && !request.hasFinished(index))
            return;
        if (m_sweep.hooks().isInterrupted() && (state == "CANCELLED" || (state.isEmpty() && !hasFailed)))
            m_sweep.ended(index, Interrupted);
        else if (state == "CANCELLED")
            m_sweep.ended(index, Interrupted, "Its Slurm job was cancelled.");
        else if (state == "TIMEOUT")
            m_sweep.ended(index, Interrupted, "Its Slurm job reached its time limit.");
        else if (state == "PREEMPTED")
            m_sweep.ended(index, Interrupted, "Its Slurm job was preempted.");
        else if (state == "FAILED" && !QFileInfo::exists(m_sweep.folder().logOf(index)))
            m_sweep.ended(index, Failed,
                          "Its Slurm job failed without a log. Use a folder that the nodes share.");
        else if (state == "FAILED" || hasFailed)
            m_sweep.ended(index, Failed);
        else if (state.isEmpty())
            m_sweep.ended(index, Interrupted, "Its Slurm job left the queue before the case had finished.");
        else
            m_sweep.ended(index, Failed, "Its Slurm job ended as " + state + '.');
        noteSharing(index);
    }

    /// Tasks share a device if they were on one node at one time, with the same GPUs granted or none.
    void noteSharing(qsizetype index)
    {
        const std::optional<TaskStart> start = taskStartIn(m_sweep.folder().logOf(index));
        const QFileInfo record(QDir(m_sweep.request().pathOf(index)).filePath(RunFolder::kRecord));
        if (!start || !record.exists())
            return;
        const Stay stay{*start, record.lastModified().toMSecsSinceEpoch()};
        for (const auto& [other, its] : m_stays.asKeyValueRange()) {
            if (other != index && its.start.place == stay.start.place &&
                its.start.msSinceEpoch < stay.endMs && stay.start.msSinceEpoch < its.endMs) {
                m_sweep.sharedGpu(index);
                m_sweep.sharedGpu(other);
            }
        }
        m_stays[index] = stay;
    }

    void sayOnce(const QString& message)
    {
        if (m_said.contains(message))
            return;
        m_said.append(message);
        m_sweep.hooks().told(message);
    }

    Sweep& m_sweep;
    QString m_job;
    QMap<qsizetype, Stay> m_stays;
    QMap<qsizetype, QDeadlineTimer> m_awaited; ///< the cases that completed before their results showed
    QStringList m_said;
};

/// For Slurm's own messages, which join the case's log. Slurm reads all of the path as a pattern, and a
/// backslash anywhere in it switches the task's number off.
QString logPattern(const SweepFolder& folder)
{
    QString logs = folder.filePath(SweepFolder::kLogs);
    return logs.contains('\\') ? "/dev/null" : logs.replace('%', "%%") + "/case-%3a.log";
}

} // namespace

void rehearseOnSlurm(const SweepRequest& request, const QStringList& sbatchArguments, qsizetype jobs)
{
    const QList<qsizetype> cases = request.unfinished();
    slurm::rehearse(sbatchArguments + QStringList{"--array=" + arraySpecification(cases, jobs)},
                    slurmScript(request, cases, jobs));
}

void runOnSlurm(Sweep& sweep, const QStringList& sbatchArguments, qsizetype jobs)
{
    const QByteArray script = slurmScript(sweep.request(), sweep.toRun(), jobs);
    writeFile(sweep.folder().filePath(SweepFolder::kScript), script);
    // The array is given again, as SBATCH_ARRAY_INX would override the script's.
    const QStringList own{"--array=" + arraySpecification(sweep.toRun(), jobs),
                          "--chdir=" + QDir(sweep.request().folder).absolutePath(),
                          "--output=" + logPattern(sweep.folder())};
    const QString job = slurm::submit(sbatchArguments + own, script);
    sweep.setSlurmJob(job);
    sweep.hooks().told("Submitted as Slurm job " + job + '.');
    if (ArrayWatcher(sweep, job).follow())
        sweep.setSlurmJob({});
}

} // namespace meniscus
