#include "app/sweep_request.h"

#include "app/application.h"
#include "app/console.h"
#include "app/run_exports.h"
#include "app/simulations.h"
#include "core/error.h"
#include "core/preset/preset_file.h"
#include "core/text.h"
#include "gpu/device/device.h"

#include <rhi/qrhi.h>

namespace meniscus::app {
namespace {

QStringList optionsForCases(const Arguments& arguments)
{
    QStringList options;
    if (arguments.length.steps)
        options << "--steps" << QString::number(*arguments.length.steps);
    else
        options << "--seconds" << exactNumber(arguments.length.seconds);
    const ExportOptions& exports = arguments.exports;
    for (const ExportKind* kind : exports.kinds)
        options << "--export" << kind->name;
    if (!exports.kinds.isEmpty())
        options << "--every" << exactNumber(exports.everySeconds);
    if (exports.size != ExportOptions::kUsualSize)
        options << "--size" << QString("%1x%2").arg(exports.size.width()).arg(exports.size.height());
    if (exports.video)
        options << "--video";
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
    request.base = loadPreset(arguments.preset.value_or(QString()), gpu::typesOf(simulations()));
    for (const QString& assignment : arguments.assignments)
        applyAssignment(request.base, assignment);
    within("--vary", [&] {
        for (const QString& text : arguments.variations)
            request.variations.push_back(parseVariation(request.base, text));
        request.cases = sweepCases(request.base, request.variations);
    });
    checkCases(request.cases, request.variations);
    request.length = arguments.length;
    request.runOptions = optionsForCases(arguments);
    return request;
}

void checkExports(const Application& application, const Arguments& arguments, const SweepRequest& request)
{
    const gpu::Platform& platform = application.platform();
    const ExportOptions& options = arguments.exports;
    if (platform.adapters().empty() || (options.kinds.isEmpty() && options.size == ExportOptions::kUsualSize))
        return;
    const DriverSilence silence;
    gpu::Device device(platform.createRhi(platform.choose(arguments.slurm ? QString() : arguments.device)));
    gpu::DeviceFactory factory(device, simulations());
    // What can be exported depends on the simulation alone, and its default preset is small.
    const Preset small = loadPreset(request.base.type->defaultPreset, {request.base.type});
    const auto simulation = factory.create(small);
    const RunExports exports(options, device, factory, small, *simulation);
}

QStringList devicesFor(const Application& application, const Arguments& arguments,
                       const SweepRequest& request)
{
    QStringList devices;
    if (arguments.device.isEmpty())
        for (const int index : application.platform().bestAdapters())
            devices.append(QString::number(index));
    if (devices.isEmpty())
        devices = {QString::number(application.platform().choose(arguments.device).index)};
    const qsizetype cases = std::ssize(request.cases);
    devices = devices.mid(0, arguments.jobs > 0 ? std::min(arguments.jobs, cases) : cases);

    for (const QString& index : devices) {
        const auto device = application.openDevice(index);
        const gpu::DeviceFactory factory(*device, simulations());
        for (const SweepCase& each : request.cases)
            within(caseLabel(each, request.variations), [&] { factory.check(each.preset); });
    }
    return devices;
}

} // namespace meniscus::app
