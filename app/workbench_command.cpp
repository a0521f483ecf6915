#include "app/application.h"
#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/display_probe.h"
#include "app/headless_run.h"
#include "app/interruption.h"
#include "app/simulations.h"
#include "app/window_start.h"
#include "core/error.h"
#include "core/preset/preset_file.h"
#include "gpu/device/device.h"
#include "ui/workbench.h"

namespace meniscus::app {
namespace {

/// Long enough for a picture of something happening, and short enough to wait for on software Vulkan.
constexpr qint64 kShortRunSteps = 50;

ExitCode runInstead(const ChosenPreset& chosen, const QString& device, const QString& obstacle)
{
    printNote(
        QString("%1, so the workbench can't open. Here is a short run of \"%2\" instead; \"meniscus run "
                "--help\" shows how to make your own.")
            .arg(obstacle, chosen.preset().name));
    return runHeadless(chosen, {.device = device,
                                .length = {.steps = kShortRunSteps},
                                .folder = [] { return RunFolder::makeNew("meniscus-run"); },
                                .earlierRun = RunFolder::EarlierRun::Refuse});
}

/// After --set the preset is no longer what its file holds, and Save must not overwrite that unasked.
QString fileBehind(const Arguments& arguments)
{
    return arguments.preset && arguments.assignments.isEmpty() ? fileToSaveTo(*arguments.preset) : QString();
}

/// With the look that --set gives it. Other physics make it a new run.
std::optional<PastRun> runAsChosen(std::optional<PastRun> run, const Preset& chosen)
{
    if (!run || !physicalDifferences(run->start, chosen).isEmpty())
        return {};
    run->start = chosen;
    return run;
}

ExitCode openWorkbench(const Arguments& arguments)
{
    std::optional<PastRun> run;
    if (arguments.preset && namesRunFolder(*arguments.preset))
        run = readPastRun(*arguments.preset, gpu::typesOf(simulations()));
    const ChosenPreset chosen =
        run ? ChosenPreset(run->start, arguments.preset.value_or(run->name), arguments.assignments)
            : ChosenPreset(arguments);
    auto probe = std::make_unique<DisplayProbe>(arguments.program);
    if (const QString obstacle = probe->obstacle(); !obstacle.isEmpty()) {
        probe.reset();
        return runInstead(chosen, arguments.device, obstacle);
    }
    const WindowStart window(arguments, std::move(probe));
    // A preset that the device can't run is refused here, with its exit code.
    chosen.checkOn(gpu::DeviceFactory(*window.openDevice(), simulations()));
    const bool isBuiltIn = !arguments.preset || builtInPresetNames().contains(*arguments.preset);
    const ui::Start start{.preset = chosen.preset(),
                          .file = run ? QString() : fileBehind(arguments),
                          .run = runAsChosen(run, chosen.preset()),
                          .yieldsToLastWork = !arguments.preset && arguments.assignments.isEmpty(),
                          .isPlainBuiltIn = isBuiltIn && arguments.assignments.isEmpty(),
                          .isSoftwareDevice = window.adapter().software,
                          .deviceUuid = window.adapter().uuid,
                          .hardware = window.hardware(),
                          .isInterrupted = &isInterrupted};
    deferInterruptionBriefly();
    if (ui::runWorkbench(simulations(), start))
        return ExitCode::Done;
    return isInterrupted() ? ExitCode::Interrupted : ExitCode::RunFailed;
}

/// A desktop's launcher leaves one of these. They serve for one start, so a terminal doesn't pass them on.
bool isFromLauncher()
{
    return qEnvironmentVariableIsSet("DESKTOP_STARTUP_ID") ||
           qEnvironmentVariableIsSet("XDG_ACTIVATION_TOKEN");
}

} // namespace

ExitCode workbenchCommand(const Arguments& arguments)
{
    const bool hasNoTerminal = isFromLauncher(); // first, as Qt takes the marks away
    try {
        return openWorkbench(arguments);
    } catch (const Error& error) {
        if (hasNoTerminal && DisplayProbe(arguments.program).obstacle().isEmpty()) {
            const Application application(Application::Mode::Window);
            ui::showFailureToStart(error.message());
        }
        throw;
    }
}

} // namespace meniscus::app
