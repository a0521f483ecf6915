#include "core/sweep/sweep_local.h"

#include "core/exit_code.h"

#include <QProcess>

#include <csignal>
#include <list>

#include <sys/prctl.h>

namespace meniscus {
namespace {

struct CaseProcess
{
    qsizetype index = 0;
    QString device;
    QProcess process;
};

void startCase(Sweep& sweep, CaseProcess& child)
{
    const SweepRequest& request = sweep.request();
    const QString folder = request.pathOf(child.index);
    QStringList arguments{"run", sweep.folder().filePath(SweepFolder::kBasePreset)};
    arguments << "--out" << folder << "--device" << child.device;
    if (QFileInfo::exists(folder))
        arguments << "--resume";
    child.process.setProcessChannelMode(QProcess::MergedChannels);
    child.process.setStandardInputFile(QProcess::nullDevice());
    child.process.setStandardOutputFile(sweep.folder().logOf(child.index), QIODevice::Append);
    // A sweep that is killed outright must not leave its cases running.
    child.process.setChildProcessModifier([] { prctl(PR_SET_PDEATHSIG, SIGTERM); });
    child.process.start(request.program, arguments + request.runOptions + request.settingsOf(child.index));
    sweep.started(child.index);
}

/// Tells the sweep if so.
bool hasEnded(Sweep& sweep, CaseProcess& child)
{
    using enum CaseOutcome::Status;
    QProcess& process = child.process;
    if (process.state() != QProcess::NotRunning)
        process.waitForFinished(0);
    if (process.state() != QProcess::NotRunning)
        return false;

    const bool crashed = process.exitStatus() == QProcess::CrashExit;
    if (process.error() == QProcess::FailedToStart)
        sweep.ended(child.index, Failed, "It could not be started: " + process.errorString());
    else if (crashed ? sweep.hooks().isInterrupted() : process.exitCode() == int(ExitCode::Interrupted))
        sweep.ended(child.index, Interrupted);
    else if (crashed)
        sweep.ended(child.index, Failed, QString("It was ended by signal %1.").arg(process.exitCode()));
    else
        sweep.ended(child.index, Failed);
    return true;
}

} // namespace

void runLocally(Sweep& sweep, const QStringList& devices, qsizetype jobs)
{
    QList<qsizetype> waiting = sweep.toRun();
    std::list<CaseProcess> running;
    const auto load = [&](const QString& device) {
        return std::ranges::count(running, device, &CaseProcess::device);
    };
    bool stopping = false;
    while (!waiting.isEmpty() || !running.empty()) {
        if (sweep.hooks().isInterrupted() && !std::exchange(stopping, true)) {
            waiting.clear();
            for (CaseProcess& child : running)
                child.process.terminate();
        }
        while (!waiting.isEmpty() && std::ssize(running) < jobs) {
            const QString device = *std::ranges::min_element(devices, {}, load);
            CaseProcess& child = running.emplace_back();
            child.index = waiting.takeFirst();
            child.device = device;
            startCase(sweep, child);
            for (const CaseProcess& other : running)
                if (other.device == device && load(device) > 1)
                    sweep.sharedGpu(other.index);
        }
        sweep.idle();
        running.remove_if([&](CaseProcess& child) { return hasEnded(sweep, child); });
    }
}

} // namespace meniscus
