#include "app/headless_run.h"

#include "app/application.h"
#include "app/console.h"
#include "app/interruption.h"
#include "app/progress_bar.h"
#include "app/run_exports.h"
#include "app/simulations.h"
#include "core/files.h"
#include "core/preset/preset_file.h"
#include "core/run/run.h"
#include "core/run/run_analysis.h"
#include "core/text.h"
#include "gpu/device/device.h"
#include "gpu/picture.h"
#include "ui/chart/chart_export.h"

namespace meniscus::app {
namespace {

void writePicture(const QImage& image, const RunFolder& folder)
{
    // The folder's own preset names the copies of its files, which move with the picture.
    gpu::writePng(image, readFile(folder.filePath(RunFolder::kPreset), kMaxPresetBytes),
                  folder.filePath(RunFolder::kFinalPicture));
}

void resume(Run& run, RunExports& exports, const RunFolder& folder, const Simulation& simulation)
{
    const Resumption resumption =
        findResumption(folder.path(), folder.physics(), run.record().plannedSteps, run.record().madeBy());
    if (!resumption.checkpoint)
        RunTables::requireNoOtherColumns(folder, simulation.metrics());
    const qint64 steps = resumption.checkpoint ? resumption.checkpoint->steps : 0;
    if (const std::optional<RunContents> earlier = RunFolder::contentsOf(folder.path()))
        exports.resume(folder.path(), *earlier, steps);
    run.resume(resumption);
    if (resumption.checkpoint)
        printNote(QString("Resuming after step %1.").arg(groupedNumber(double(steps))));
}

RunAnalysis analyse(const QString& path, const Simulation& simulation, double from)
{
    RunAnalysis analysis(path, simulation.metrics(), from);
    if (!analysis.doubt.isEmpty())
        printWarning(analysis.doubt);
    return analysis;
}

/// Statistics from another time need no step to be taken again.
void revisitFinished(const QString& path, const Simulation& simulation, double from)
{
    if (RunFolder::hasStatistics(path, from))
        return printResult(
            QString("The run in %1 has already finished. Ask for more steps to extend it.").arg(path));
    RunFolder::replaceStatistics(path, analyse(path, simulation, from), from);
    printResult(QString("The run in %1 has already finished. Its statistics now start at %2 s.")
                    .arg(path, exactNumber(from)));
}

ExitCode report(const RunRecord& record, const RunFolder& folder, const QString& path)
{
    const bool finished = record.status == RunRecord::Status::Finished;
    const QString steps = groupedNumber(double(record.steps)) +
                          (finished ? QString() : " of " + groupedNumber(double(record.plannedSteps)));
    QStringList lines{QString("Run %1 after %2 step%3: %4 s simulated in %5 s.")
                          .arg(record.statusName(), steps, record.plannedSteps == 1 ? "" : "s",
                               QString::number(record.simulatedSeconds),
                               QString::number(record.wallSeconds, 'f', 1))};
    if (record.stateHash)
        lines.append("State hash: " + record.stateHashText());
    if (const QStringList files = folder.files(); !files.isEmpty())
        lines.append(QString("Wrote to %1: %2").arg(path, files.join(", ")));
    printResult(lines.join('\n'));

    if (record.status == RunRecord::Status::Failed) {
        printError(record.error);
        return ExitCode::RunFailed;
    }
    return finished ? ExitCode::Done : ExitCode::Interrupted;
}

} // namespace

ExitCode runHeadless(const ChosenPreset& chosen, const RunPlan& plan)
{
    const Preset& preset = chosen.preset();
    const qint64 steps = plannedSteps(preset, plan.length, plan.from);
    const Application application(Application::Mode::Headless);
    const auto device = application.openDevice(plan.device);
    gpu::DeviceFactory factory(*device, simulations());
    chosen.checkOn(factory);
    const auto simulation = factory.create(preset);
    RunExports exports(plan.exports, *device, factory, preset, *simulation);

    RunRecord start;
    start.device = device->name();
    start.backend = device->backendName();
    start.plannedSteps = steps;

    // Only now, when nothing more can refuse the run, does an earlier one make way for it.
    deferInterruption();
    const QString path = plan.folder();
    const bool resumes = plan.earlierRun == RunFolder::EarlierRun::Continue;
    if (resumes && hasFinishedAt(path, start.plannedSteps) && !RunFolder::lacks(path, plan.exports)) {
        revisitFinished(path, *simulation, plan.from);
        return ExitCode::Done;
    }
    RunFolder folder(path, preset, plan.earlierRun, plan.exports, plan.from);

    ProgressBar bar;
    Run run(*simulation, folder, start,
            {.isInterrupted = isInterrupted,
             .gpuBytes = [&] { return device->allocatedBytes(); },
             .progressed =
                 [&](qint64 steps) {
                     exports.offer(path, steps);
                     bar.showSteps(steps, start.plannedSteps);
                 },
             .warned =
                 [&](const QString& message) {
                     bar.clear();
                     printWarning(message);
                 },
             .flush = [&] { exports.flush(); }});
    run.planCheckpoints({.everySteps = plan.checkpointEvery});
    if (resumes)
        resume(run, exports, folder, *simulation);
    folder.start(start.plannedSteps);

    const auto statistics = [&] { analyse(path, *simulation, plan.from).write(path); };
    const auto chart = [&] {
        ui::writeProfileSvg(run.timeline(), preset.name + " on " + device->name(),
                            folder.filePath(RunFolder::kProfileChart));
    };
    const auto picture = [&] {
        if (plan.exports.picture)
            writePicture(exports.picture(), folder);
    };
    const auto lastExport = [&] {
        // Only a whole state has a hash.
        exports.finish(run.record().stateHash ? std::optional(run.record().steps) : std::nullopt);
    };
    const auto video = [&] {
        if (exports.makeVideo(path))
            return;
        run.interrupt();
        bar.clear();
        printWarning("No video was made, as the run was interrupted. The frames are kept.");
    };
    const RunRecord& record = run.execute({lastExport, statistics, chart, picture, video});
    bar.clear();
    return report(record, folder, path);
}

} // namespace meniscus::app
