// Slurm's own commands, as far as a sweep needs them. None of them needs accounting.
#pragma once

#include <QMap>
#include <QStringList>

namespace meniscus::slurm {

struct Task
{
    QString state; ///< such as "PENDING"
    QString reason;

    /// Any state that Slurm may add in future counts as one that will pass.
    bool hasEnded() const;
    bool isRunning() const;
};

/// Throws if one of the commands is not on the PATH.
void requireCommands();

/// Throws for an argument of sbatch that would take the array out of the sweep's hands.
void checkArguments(const QStringList& arguments);

/// Returns the job as "ID" or "ID;CLUSTER". Throws with what sbatch said if it refuses.
QString submit(const QStringList& arguments, const QByteArray& script);

/// Throws as submit() would, but submits nothing.
void rehearse(const QStringList& arguments, const QByteArray& script);

/// The tasks that Slurm still remembers, by their index. Throws if it doesn't answer.
QMap<qsizetype, Task> tasksOf(const QString& job);

/// Throws if Slurm doesn't answer.
void cancel(const QString& job);

/// Whether a job that was noted earlier, perhaps on another machine, is still at work here.
bool isStillQueued(const QString& job);

} // namespace meniscus::slurm
