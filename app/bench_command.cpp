#include "app/application.h"
#include "app/bench_report.h"
#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/simulations.h"
#include "app/window_start.h"
#include "core/error.h"
#include "core/text.h"
#include "gpu/device/device.h"
#include "gpu/device/frame.h"
#include "ui/window_bench.h"

namespace meniscus::app {
namespace {

template <typename Predicate>
const gpu::BenchCase* findCase(const Predicate& matches)
{
    for (const gpu::Module& module : simulations())
        if (const auto found = std::ranges::find_if(module.benchCases, matches);
            found != module.benchCases.end())
            return &*found;
    return nullptr;
}

const gpu::BenchCase& namedCase(const QString& name)
{
    if (const auto* found = findCase([&](const gpu::BenchCase& c) { return c.name == name.toLower(); }))
        return *found;
    throw badInput(
        QString("--case: there is no case \"%1\". %2").arg(name, suggestion(name, benchCaseNames())));
}

/// The bytes that the device reads and writes as it copies a buffer that no cache holds, in GB/s.
double copyBandwidth(gpu::Device& device)
{
    constexpr int kCopies = 4, kBytesInGroup = 16384;
    const qint64 bytes = std::min<qint64>(std::min(device.memoryBudget() / 8, device.limits().bufferBytes),
                                          device.isSoftware() ? 64 << 20 : 512 << 20);
    const gpu::Buffer from = device.cleared(bytes), to = device.cleared(bytes);
    const gpu::Kernel copy(device, "bench/copy", {{"source", from}, {"target", to}});
    const qint64 groups = gpu::groupsFor(bytes, kBytesInGroup);
    gpu::Frame frame(device);
    frame.pass("warm-up");
    frame.dispatch(copy, groups);
    frame.pass("copy");
    for (int i = 0; i < kCopies; ++i)
        frame.dispatch(copy, groups);
    frame.submit();
    const double ms = frame.costs().ms("copy");
    return ms > 0 ? 2 * kCopies * double(bytes) / (1e6 * ms) : 0;
}

const gpu::BenchCase& defaultCase(const gpu::Device& device)
{
    using enum gpu::BenchCase::DefaultOn;
    const auto kind = device.isSoftware() ? Software : Hardware;
    if (const auto* found = findCase([&](const gpu::BenchCase& c) { return c.defaultOn == kind; }))
        return *found;
    throw badInput("No case is the default on this device. Choose one with --case.");
}

ChosenPreset presetOf(const gpu::BenchCase& benchCase, const Arguments& arguments)
{
    return {benchCase.preset, "case " + benchCase.name, arguments.assignments};
}

const gpu::BenchCase& caseFor(const Arguments& arguments, const gpu::Device& device)
{
    return arguments.benchCase.isEmpty() ? defaultCase(device) : namedCase(arguments.benchCase);
}

ExitCode benchWindow(const Arguments& arguments)
{
    auto probe = std::make_unique<DisplayProbe>(arguments.program);
    if (!probe->obstacle().isEmpty())
        throw runFailed("--window: " + probe->obstacle() + ". Start it on a desktop, or under xvfb-run.");
    const WindowStart start(arguments, std::move(probe));
    auto device = start.openDevice();
    const gpu::BenchCase& benchCase = caseFor(arguments, *device);
    const ChosenPreset chosen = presetOf(benchCase, arguments);
    chosen.checkOn(gpu::DeviceFactory(*device, simulations()));
    device.reset();

    printNote(QString("Timing the case %1 in the window.").arg(benchCase.name));
    const ui::Hardware hardware = start.hardware();
    const WindowReport report{
        .caseName = benchCase.name,
        .device = start.adapter().name,
        .screen = hardware.screen == ui::Screen::Kind::Rhi ? "rhi" : "plain",
        .times = ui::timeWindow(simulations(), chosen.preset(), hardware, arguments.rewinds)};
    printResult(arguments.json ? report.asJson() : report.asTable());
    return ExitCode::Done;
}

} // namespace

QStringList benchCaseNames()
{
    QStringList names;
    for (const gpu::Module& module : simulations())
        for (const gpu::BenchCase& benchCase : module.benchCases)
            names.append(benchCase.name);
    return names;
}

ExitCode benchCommand(const Arguments& arguments)
{
    if (!arguments.benchCase.isEmpty())
        presetOf(namedCase(arguments.benchCase), arguments); // reports bad input before Vulkan starts
    if (arguments.inWindow || arguments.rewinds)
        return benchWindow(arguments);

    const Application application(Application::Mode::Headless);
    const auto device = application.openDevice(arguments.device);
    const gpu::BenchCase& benchCase = caseFor(arguments, *device);
    const ChosenPreset chosen = presetOf(benchCase, arguments);
    chosen.checkOn(gpu::DeviceFactory(*device, simulations()));

    printNote(QString("Timing the case %1.").arg(benchCase.name));
    const double launchSeconds = elapsedMs(arguments.sinceLaunch) / 1000;
    BenchReport report{.caseName = benchCase.name,
                       .device = device->name(),
                       .launchSeconds = launchSeconds,
                       .results = benchCase.run(*device, chosen.preset())};
    const double bandwidth = copyBandwidth(*device);
    for (gpu::BenchResult& result : report.results)
        result.extras["copy_gb_s"] = bandwidth;
    printResult(arguments.json ? report.asJson() : report.asTable());
    return ExitCode::Done;
}

} // namespace meniscus::app
