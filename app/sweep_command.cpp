#include "app/application.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/interruption.h"
#include "app/progress_bar.h"
#include "app/simulations.h"
#include "app/sweep_request.h"
#include "core/error.h"
#include "core/files.h"
#include "core/study/study_charts.h"
#include "core/study/wave_response.h"
#include "core/sweep/slurm.h"
#include "core/sweep/slurm_script.h"
#include "core/sweep/sweep_local.h"
#include "core/sweep/sweep_slurm.h"
#include "ui/chart/chart_export.h"

namespace meniscus::app {
namespace {

using CaseStatus = CaseOutcome::Status;

/// A sweep that was killed, or lost its terminal, leaves its array at work.
void refuseWhileQueued(const SweepRequest& request)
{
    const QString job = SweepFolder::earlierRecord(request).slurmJob;
    if (slurm::isStillQueued(job))
        throw badInput(QString("%1: Slurm job %2 is still at work there. Wait for it or end it with scancel; "
                               "then --resume gathers the results.")
                           .arg(request.folder, job));
}

void showPlan(const SweepRequest& request, const Arguments& arguments)
{
    const QList<qsizetype> unfinished = request.unfinished();
    if (unfinished.isEmpty()) {
        printNote("Every case has finished, so there is nothing to run.");
    } else if (arguments.slurm) {
        QStringList words;
        std::ranges::transform(arguments.sbatchArguments, std::back_inserter(words), shellQuoted);
        if (!words.isEmpty())
            printNote("Arguments for sbatch: " + words.join(' '));
        printResult(QString::fromUtf8(slurmScript(request, unfinished, arguments.jobs)).trimmed());
    } else {
        for (const qsizetype index : unfinished)
            printResult(caseLabel(request.cases[index], request.variations));
    }
}

void runCases(Sweep& sweep, const Arguments& arguments, const QStringList& devices)
{
    if (sweep.toRun().isEmpty())
        return;
    if (!arguments.slurm) {
        runLocally(sweep, devices, arguments.jobs > 0 ? arguments.jobs : devices.size());
        return;
    }
    try {
        runOnSlurm(sweep, arguments.sbatchArguments, arguments.jobs);
    } catch (const Error& error) {
        // The corrected command should not need --force.
        if (error.kind() == Error::Kind::BadInput && arguments.earlierRun == RunFolder::EarlierRun::Refuse)
            sweep.folder().clear(sweep.request());
        throw;
    }
}

void writeResults(const Sweep& sweep)
{
    const SweepFolder& folder = sweep.folder();
    const StudyTable table = readStudy(sweep.request().folder, gpu::typesOf(simulations()));
    ui::writeChart(studyChart(table), folder.filePath(SweepFolder::kChart));
    if (!sweep.request().sendsRegularWaves())
        return;
    writeFile(folder.filePath(SweepFolder::kResponse), formatResponses(table));
    ui::writeChart(responseChart(table), folder.filePath(SweepFolder::kResponseChart));
}

ExitCode reportSweep(const Sweep& sweep, bool onSlurm)
{
    const QString folder = sweep.request().folder;
    const qsizetype total = std::ssize(sweep.outcomes()), finished = sweep.count(CaseStatus::Finished);
    const qsizetype failed = sweep.count(CaseStatus::Failed);
    if (sweep.anySharedGpu())
        printWarning("Some cases shared a device, which spoils their timings. The summary marks them.");
    const auto isSoftware = [](const CaseOutcome& outcome) { return outcome.device.contains("llvmpipe"); };
    if (onSlurm && std::ranges::any_of(sweep.outcomes(), isSoftware))
        printWarning("Some cases ran on software Vulkan. To ask Slurm for a GPU, add --sbatch=--gpus=1.");
    QStringList files{StudyTable::kSummary, SweepFolder::kChart};
    if (sweep.request().sendsRegularWaves())
        files << SweepFolder::kResponse << SweepFolder::kResponseChart;
    printResult(QString("%1 of %2 cases finished%3.\nWrote to %4: %5 and a folder for each case")
                    .arg(QString::number(finished), QString::number(total),
                         failed > 0 ? QString(", and %1 failed").arg(failed) : QString(), folder,
                         files.join(", ")));
    if (finished == total)
        return ExitCode::Done;
    printNote(QString("The cases' logs are in %1. The same command with --resume runs what is unfinished.")
                  .arg(QDir(folder).filePath(SweepFolder::kLogs)));
    return isInterrupted() ? ExitCode::Interrupted : ExitCode::RunFailed;
}

} // namespace

ExitCode sweepCommand(const Arguments& arguments)
{
    const SweepRequest request = sweepRequest(arguments);
    slurm::checkArguments(arguments.sbatchArguments);
    SweepFolder::check(request);
    const Application application(Application::Mode::Headless);
    checkExports(application, arguments, request);
    const QStringList devices = arguments.slurm ? QStringList() : devicesFor(application, arguments, request);
    if (arguments.dryRun) {
        showPlan(request, arguments);
        return ExitCode::Done;
    }
    if (arguments.slurm)
        slurm::requireCommands();
    refuseWhileQueued(request);
    // Only where results are at stake, as a rehearsal also fails for a job that would wait for its nodes.
    if (arguments.slurm && request.earlier == RunFolder::EarlierRun::Replace &&
        QFileInfo::exists(request.pathOf(0)))
        rehearseOnSlurm(request, arguments.sbatchArguments, arguments.jobs);

    deferInterruption();
    ProgressBar bar;
    const auto aboveBar = [&](void (*print)(const QString&)) {
        return [&bar, print](const QString& message) {
            bar.clear();
            print(message);
        };
    };
    const auto progressed = [&](double share, const QString& counts) { bar.show(share, counts); };
    Sweep sweep(request, {isInterrupted, hasHungUp, aboveBar(printNote), aboveBar(printWarning), progressed});
    runCases(sweep, arguments, devices);
    bar.clear();
    sweep.save();
    writeResults(sweep);
    return reportSweep(sweep, arguments.slurm);
}

} // namespace meniscus::app
