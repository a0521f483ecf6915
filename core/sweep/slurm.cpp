#include "core/sweep/slurm.h"

#include "core/error.h"

#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>

namespace meniscus::slurm {
namespace {

/// Slurm's commands give up by themselves well before this.
constexpr int kAnswerMs = 300'000;

struct Answer
{
    bool succeeded = false;
    QString out;
    QString err;
};

Answer ask(const QString& program, const QStringList& arguments, const QByteArray& input = {})
{
    // A user's own filters would hide tasks, or have scancel ask questions.
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const QString& name : environment.keys())
        if (name.startsWith("SQUEUE_") || name.startsWith("SCANCEL_") || name == "SBATCH_WAIT")
            environment.remove(name);
    // In a shell from srun these name its own GPU, and the tasks would take that number on their nodes.
    for (const char* name : {"SLURM_STEP_GPUS", "SLURM_JOB_GPUS", "CUDA_VISIBLE_DEVICES"})
        environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    // Out of reach of Ctrl+C, which could otherwise end sbatch before it has told the job's number.
    process.setUnixProcessParameters(QProcess::UnixProcessFlag::CreateNewSession);
    process.start(program, arguments);
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(kAnswerMs))
        return {false, {}, program + ": " + process.errorString()};
    return {process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0,
            QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError()).simplified()};
}

QString idOf(const QString& job)
{
    return job.section(';', 0, 0);
}

QStringList clusterOf(const QString& job)
{
    return job.contains(';') ? QStringList{"--clusters=" + job.section(';', 1)} : QStringList();
}

const QRegularExpression& jobPattern()
{
    static const QRegularExpression pattern(R"(^\d+(;[\w.-]+)?$)", QRegularExpression::MultilineOption);
    return pattern;
}

/// `again` is how to go on once Slurm answers.
[[noreturn]] void refuse(const QString& said, const QString& again)
{
    if (said.contains("Unable to contact") || said.contains("timed out"))
        throw runFailed(said + ". " + again + " once Slurm answers.");
    throw badInput(said + (said.contains("job array")
                               ? ". This cluster's arrays are too small for so many cases: see MaxArraySize "
                                 "and max_array_tasks in \"scontrol show config\", and split the sweep."
                               : ". Correct the --sbatch arguments, and try again."));
}

} // namespace

bool Task::hasEnded() const
{
    static const QStringList ends{"BOOT_FAIL", "CANCELLED",     "COMPLETED", "DEADLINE", "FAILED",
                                  "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT"};
    return ends.contains(state);
}

bool Task::isRunning() const
{
    return state == "RUNNING";
}

void requireCommands()
{
    for (const char* program : {"sbatch", "squeue", "scancel"})
        if (QStandardPaths::findExecutable(program).isEmpty())
            throw badInput(QString("--slurm: %1 is not on the PATH. Start the sweep on a cluster's login "
                                   "node, or leave out --slurm.")
                               .arg(program));
}

void checkArguments(const QStringList& arguments)
{
    static const QRegularExpression taken(
        "^(-[aDoeW]|--(array|chdir|output|error|wrap|wait|test-only)(=|$))");
    for (const QString& argument : arguments) {
        if (!argument.startsWith('-'))
            throw badInput(QString("--sbatch: \"%1\" is no option. Join each option to its value, as in "
                                   "--sbatch=--partition=gpu.")
                               .arg(argument));
        if (taken.match(argument).hasMatch())
            throw badInput(QString("--sbatch: %1 can't be given, as the sweep sets up and follows its own "
                                   "array. Leave it out; --jobs limits the cases that run at once.")
                               .arg(argument));
    }
}

QString submit(const QStringList& arguments, const QByteArray& script)
{
    const Answer answer = ask("sbatch", QStringList{"--parsable"} + arguments, script);
    // Some sites print a notice before the number.
    if (const auto match = jobPattern().match(answer.out); answer.succeeded && match.hasMatch())
        return match.captured();
    refuse(answer.err.isEmpty() ? "sbatch gave no job number" : answer.err,
           "Check squeue, and try again with --resume");
}

void rehearse(const QStringList& arguments, const QByteArray& script)
{
    if (const Answer answer = ask("sbatch", QStringList{"--test-only"} + arguments, script);
        !answer.succeeded)
        refuse(answer.err, "Nothing has changed, so give the same command again");
}

QMap<qsizetype, Task> tasksOf(const QString& job)
{
    const Answer answer = ask("squeue", clusterOf(job) << "--noheader" << "--array" << "--states=all"
                                                       << "--format=%K|%T|%r" << "--jobs=" + idOf(job));
    // This is all that squeue says of a job that ended more than MinJobAge ago.
    if (!answer.succeeded && !answer.err.contains("Invalid job id"))
        throw runFailed(answer.err);
    QMap<qsizetype, Task> tasks;
    for (const QString& line : answer.out.split('\n')) {
        bool isTask = false;
        if (const int index = line.section('|', 0, 0).toInt(&isTask); isTask)
            tasks[index] = {line.section('|', 1, 1), line.section('|', 2)};
    }
    return tasks;
}

void cancel(const QString& job)
{
    // With --quiet, it is no error if the job has just ended.
    if (const Answer answer = ask("scancel", clusterOf(job) << "--quiet" << idOf(job)); !answer.succeeded)
        throw runFailed(answer.err);
}

bool isStillQueued(const QString& job)
{
    if (job.isEmpty() || jobPattern().match(job).captured() != job ||
        QStandardPaths::findExecutable("squeue").isEmpty())
        return false;
    return !std::ranges::all_of(within("Slurm job " + idOf(job), [&] { return tasksOf(job); }),
                                &Task::hasEnded);
}

} // namespace meniscus::slurm
