#include "app/sweep_request.h"

#include "app/application.h"
#include "app/chosen_preset.h"
#include "app/console.h"
#include "app/run_exports.h"
#include "app/simulations.h"
#include "core/error.h"
#include "core/preset/preset_file.h"
#include "core/run/run_analysis.h"
#include "core/text.h"
#include "gpu/device/device.h"

#include <rhi/qrhi.h>

namespace meniscus::app {
namespace {

QStringList optionsForCases(const Arguments& arguments, const SweepRequest& request)
{
    QStringList options = request.exports.arguments() << "--from" << exactNumber(request.from);
    if (arguments.length.steps)
        options << "--steps" << QString::number(*arguments.length.steps);
    else
        options << "--seconds" << exactNumber(arguments.length.seconds);
    if (arguments.checkpointEvery > 0)
        options << "--checkpoint-every" << QString::number(arguments.checkpointEvery);
    if (arguments.slurm && !arguments.device.isEmpty())
        options << "--device=" + arguments.device;
    return options;
}

} // namespace

SweepRequest sweepRequest(const Arguments& arguments)
{
    SweepRequest request;
    request.folder = arguments.out;
    request.earlier = arguments.earlierRun;
    request.program = arguments.program;
    // The base is not checked as a whole: it may make sense only with the varied values.
    request.base = loadNamedPreset(arguments.preset.value_or(QString()));
    for (const QString& assignment : arguments.assignments)
        applyAssignment(request.base, assignment);
    within("--vary", [&] {
        for (const QString& text : arguments.variations)
            request.variations.push_back(parseVariation(request.base, text));
        request.cases = sweepCases(request.base, request.variations);
    });
    const bool resumes = request.earlier == RunFolder::EarlierRun::Continue;
    if (resumes)
        request.standIns = SweepFolder::standInsForMissingFiles(request);
    std::vector<SweepCase> resolved = request.cases;
    for (SweepCase& each : resolved)
        each.preset = request.resolved(each.preset);
    checkCases(resolved, request.variations);
    request.exports = arguments.exports.over(resumes ? SweepFolder::earlierExports(request) : std::nullopt);
    request.length = arguments.length;
    request.from = arguments.from.value_or(resumes ? SweepFolder::earlierFrom(request) : 0);
    for (const SweepCase& each : resolved)
        within(caseLabel(each, request.variations),
               [&] { plannedSteps(each.preset, request.length, request.from); });
    request.runOptions = optionsForCases(arguments, request);
    return request;
}

void checkExports(const Application& application, const Arguments& arguments, const SweepRequest& request)
{
    const gpu::Platform& platform = application.platform();
    const ExportOptions& options = request.exports;
    if (platform.adapters().empty() ||
        (options.allKinds().isEmpty() && options.size == ExportOptions::kUsualSize))
        return;
    const DriverSilence silence;
    gpu::Device device(platform.createRhi(platform.choose(arguments.slurm ? QString() : arguments.device)));
    gpu::DeviceFactory factory(device, simulations());
    // The default preset is small, and stands in for the cases' simulations. It is their scene that counts.
    const Preset small = loadPreset(request.base.type->defaultPreset, {request.base.type});
    const auto simulation = factory.create(small);
    const RunExports exports(options, device, factory, request.base, *simulation);
}

QStringList devicesFor(const Application& application, const Arguments& arguments,
                       const SweepRequest& request)
{
    const gpu::Platform& platform = application.platform();
    QStringList devices;
    if (arguments.device.isEmpty())
        for (const int index : platform.bestAdapters())
            devices.append(platform.handleOf(platform.adapters().at(index)));
    if (devices.isEmpty())
        devices = {platform.handleOf(platform.choose(arguments.device))};
    const qsizetype cases = std::ssize(request.cases);
    devices = devices.mid(0, arguments.jobs > 0 ? std::min(arguments.jobs, cases) : cases);

    for (const QString& handle : devices) {
        const auto device = application.openDevice(handle);
        const gpu::DeviceFactory factory(*device, simulations());
        for (const SweepCase& each : request.cases)
            within(caseLabel(each, request.variations),
                   [&] { factory.check(request.resolved(each.preset)); });
    }
    return devices;
}

} // namespace meniscus::app
