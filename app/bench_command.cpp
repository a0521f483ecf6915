#include "app/application.h"
#include "app/bench_report.h"
#include "app/chosen_preset.h"
#include "app/commands.h"
#include "app/console.h"
#include "app/simulations.h"
#include "core/error.h"
#include "core/text.h"
#include "gpu/device/device.h"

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
    const bool named = !arguments.benchCase.isEmpty();
    if (named)
        presetOf(namedCase(arguments.benchCase), arguments); // reports bad input before Vulkan starts

    const Application application(Application::Mode::Headless);
    const auto device = application.openDevice(arguments.device);
    const gpu::BenchCase& benchCase = named ? namedCase(arguments.benchCase) : defaultCase(*device);
    const ChosenPreset chosen = presetOf(benchCase, arguments);
    chosen.checkOn(gpu::DeviceFactory(*device, simulations()));

    printNote(QString("Timing the case %1.").arg(benchCase.name));
    const double launchSeconds = elapsedMs(arguments.sinceLaunch) / 1000;
    const BenchReport report{.caseName = benchCase.name,
                             .device = device->name(),
                             .launchSeconds = launchSeconds,
                             .results = benchCase.run(*device, chosen.preset())};
    printResult(arguments.json ? report.asJson() : report.asTable());
    return ExitCode::Done;
}

} // namespace meniscus::app
