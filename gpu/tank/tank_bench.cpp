#include "gpu/tank/tank_bench.h"

#include "core/angles.h"
#include "core/model/run_length.h"
#include "core/preset/preset_file.h"
#include "gpu/picture.h"
#include "gpu/tank/draw/tank_renderer.h"

namespace meniscus::tank {
namespace {

using Place = QList<double>;

constexpr double kWarmUpSeconds = 0.5;
constexpr double kTimedSeconds = 1;
constexpr int kBaselineSubsteps = 20;
constexpr double kMidSplashSeconds = 1.25;
constexpr QSize kDrawnSize(1920, 1080);

Preset damBreak(double cellsInMetre, double stepsInSecond)
{
    Preset preset = defaultPreset(tankType());
    preset.knobs.insert({{"tank.size", Place{5, 3, 2}},
                         {"grid.cell_size", 1 / cellsInMetre},
                         {"time.step", 1 / stepsInSecond},
                         {"time.max_cfl", 2.0}});
    preset.scene["liquid"] = {{{"shape", "box"}, {"min", Place{0, 0, 0}}, {"max", Place{2.8125, 2.75, 2}}}};
    return preset;
}

/// The same wave meets a post and a turning blade, under a tap.
Preset obstacleCourse()
{
    Preset preset = damBreak(32, 120);
    preset.scene["obstacles"] = {
        {{"shape", "cylinder"}, {"from", Place{3.4, 0, 0.6}}, {"to", Place{3.4, 2, 0.6}}, {"radius", 0.25}},
        {{"shape", "box"},
         {"min", Place{3.8, 0.2, 1.3}},
         {"max", Place{4.8, 0.9, 1.4}},
         {"spin", Place{0, 90, 0}}}};
    preset.scene["inflows"] = {{{"shape", "cylinder"},
                                {"from", Place{1, 2.85, 1}},
                                {"to", Place{1, 3, 1}},
                                {"radius", 0.2},
                                {"velocity", Place{0, -3, 0}}}};
    return preset;
}

/// The same wave picks up a crate, and throws it at the far wall.
Preset withOneBody()
{
    Preset preset = damBreak(32, 120);
    preset.scene["bodies"] = {{{"name", "crate"},
                               {"shape", "box"},
                               {"min", Place{3.2, 0, 0.7}},
                               {"max", Place{3.8, 0.4, 1.2}},
                               {"density", 500.0}}};
    return preset;
}

/// Or a hundred boxes, balls and drums, of which a quarter sink.
Preset withDebris()
{
    constexpr double kRadius = 0.07;
    Preset preset = damBreak(32, 120);
    for (int i = 0; i < 100; ++i) {
        const int row = i / 10;
        const double x = 3 + 0.2 * row, z = 0.1 + 0.2 * (i % 10);
        const std::array<Values, 3> shapes{
            Values{{"shape", "box"},
                   {"min", Place{x - kRadius, 0, z - kRadius}},
                   {"max", Place{x + kRadius, 2 * kRadius, z + kRadius}}},
            Values{{"shape", "sphere"}, {"center", Place{x, kRadius, z}}, {"radius", kRadius}},
            Values{{"shape", "cylinder"},
                   {"from", Place{x, 0, z}},
                   {"to", Place{x, 3 * kRadius, z}},
                   {"radius", kRadius}}};
        Values& body = preset.scene["bodies"].emplaceBack(shapes[i % 3]);
        body.insert({{"name", QString("piece%1").arg(i)}, {"density", 300.0 + 300 * (i % 4)}});
    }
    return preset;
}

Preset fineSpheric()
{
    Preset preset = loadPreset("spheric-dam-break", {&tankType()});
    preset.knobs["grid.cell_size"] = 0.01;
    return preset;
}

/// A sea meets a moored cylinder before a beach.
Preset seaInBasin()
{
    Preset preset = defaultPreset(tankType());
    preset.knobs.insert({{"tank.size", Place{6, 0.8, 3}},
                         {"grid.cell_size", 0.01},
                         {"waves.kind", "jonswap"},
                         {"waves.height", 0.08},
                         {"waves.period", 1.2},
                         {"waves.beach", 2.0}});
    preset.scene["liquid"] = {{{"shape", "box"}, {"min", Place{0, 0, 0}}, {"max", Place{6, 0.5, 3}}}};
    preset.scene["bodies"] = {{{"name", "buoy"},
                               {"shape", "cylinder"},
                               {"from", Place{2.5, 0.4, 1.5}},
                               {"to", Place{2.5, 0.6, 1.5}},
                               {"radius", 0.2},
                               {"density", 500.0}}};
    for (int line = 0; line < 3; ++line) {
        const auto placeAt = [angle = kFullTurn * line / 3](double radius, double y) {
            return Place{2.5 - radius * std::cos(angle), y, 1.5 + radius * std::sin(angle)};
        };
        preset.scene["lines"].append({{"name", QString("line%1").arg(line)},
                                      {"body", "buoy"},
                                      {"at", placeAt(0.2, 0.42)},
                                      {"anchor", placeAt(1.2, 0)},
                                      {"stiffness", 2000.0},
                                      {"length", 1.15},
                                      {"weight", 4.0}});
    }
    return preset;
}

/// Times whole steps, until there have been enough of them or of their substeps. Figures are for a substep.
gpu::BenchResult timeSteps(TankSimulation& tank, int steps, int substeps)
{
    gpu::BenchResult result;
    PassCosts costs;
    int done = 0;
    QElapsedTimer timer;
    timer.start();
    for (int step = 0; step < steps && done < substeps; ++step) {
        tank.step(costs);
        const StepReport& report = tank.report();
        done += report.substeps;
        result.pressureIterations += report.totalIterations;
        result.pressureResidual = std::max(result.pressureResidual, report.worstResidual);
        result.pressureTrueResidual = std::max(result.pressureTrueResidual, report.trueResidual);
    }
    result.stepMs = elapsedMs(timer) / done;
    result.pressureIterations /= done;
    for (const PassCost& cost : costs.list())
        result.passes.add(cost.pass, cost.ms / done);
    result.particles = tank.metric("particles");
    result.liquidCells = tank.metric("liquid_cells");
    result.gpuBytes = double(tank.context().device.allocatedBytes());
    result.extras["substeps"] = done;
    return result;
}

std::vector<gpu::BenchResult> run(gpu::Device& device, const Preset& preset, bool withBaseline)
{
    QElapsedTimer setUp;
    setUp.start();
    TankSimulation tank(device, preset);
    PassCosts untimed;
    tank.step(untimed);
    const double setUpSeconds = elapsedMs(setUp) / 1000;

    const auto stepsIn = [&](double seconds) { return int(std::ceil(seconds / tank.stepSeconds() - 1e-9)); };
    for (int step = 1; step < stepsIn(kWarmUpSeconds); ++step)
        tank.step(untimed);
    const QByteArray start = withBaseline ? tank.saveState() : QByteArray();
    std::vector results{timeSteps(tank, stepsIn(kTimedSeconds), std::numeric_limits<int>::max())};

    if (withBaseline) {
        Preset plain = preset;
        plain.knobs.insert({{"transfer.scatter", "simple"}, {"pressure.solver", "cg"}});
        tank.apply(plain);
        tank.step(untimed); // some drivers compile a kernel when it first runs
        tank.restoreState(start);
        results.push_back(timeSteps(tank, kBaselineSubsteps, kBaselineSubsteps));
        results.back().path = "baseline";
    }
    for (gpu::BenchResult& result : results)
        result.setUpSeconds = setUpSeconds;
    return results;
}

/// From the first step to the last.
std::vector<gpu::BenchResult> runWhole(double seconds, gpu::Device& device, const Preset& preset)
{
    QElapsedTimer setUp;
    setUp.start();
    TankSimulation tank(device, preset);
    const double setUpSeconds = elapsedMs(setUp) / 1000;
    const qint64 steps = RunLength{{}, seconds}.stepCount(tank.stepSeconds());
    gpu::BenchResult result = timeSteps(tank, int(steps), std::numeric_limits<int>::max());
    result.setUpSeconds = setUpSeconds;
    result.extras["wall_s"] = result.stepMs * result.extras["substeps"] / 1000;
    result.extras["simulated_s"] = secondsAfter(steps, tank.stepSeconds());
    return {result};
}

/// Draws one state, just after the water has run up the far wall.
std::vector<gpu::BenchResult> timeDrawing(gpu::Device& device, const Preset& preset)
{
    QElapsedTimer timer;
    timer.start();
    TankSimulation tank(device, preset);
    TankRenderer renderer(device, tank);
    gpu::Picture picture(device, kDrawnSize);
    PassCosts untimed;
    tank.step(untimed);
    picture.draw(renderer, preset, {});
    const double setUpSeconds = elapsedMs(timer) / 1000;

    // The pictures between steps let a view that has a past build it up.
    const int steps = int(std::ceil(kMidSplashSeconds / tank.stepSeconds()));
    for (int step = 1; step < steps; ++step) {
        tank.step(untimed);
        if (!device.isSoftware())
            picture.draw(renderer, preset, {});
    }
    gpu::BenchResult result = timeSteps(tank, 1, std::numeric_limits<int>::max());
    result.setUpSeconds = setUpSeconds;

    const int frames = device.isSoftware() ? 2 : 200;
    for (int frame = 0; frame < frames; ++frame) {
        timer.start();
        const PassCosts drawing = picture.draw(renderer, preset, {});
        result.extras["draw_wall_ms"] += elapsedMs(timer) / frames;
        for (const PassCost& cost : drawing.list()) {
            if (cost.pass.processor != Processor::Gpu)
                continue;
            result.passes.add(cost.pass, cost.ms / frames);
            result.extras["draw_ms"] += cost.ms / frames;
        }
    }
    return {result};
}

Preset shownAs(const QString& view)
{
    Preset preset = damBreak(32, 120);
    preset.knobs["render.view"] = view;
    return preset;
}

} // namespace

std::vector<gpu::BenchCase> benchCases()
{
    using enum gpu::BenchCase::DefaultOn;
    const auto bothPaths = [](gpu::Device& device, const Preset& preset) {
        return run(device, preset, true);
    };
    const auto tunedOnly = [](gpu::Device& device, const Preset& preset) {
        return run(device, preset, false);
    };
    return {{"small", Software, damBreak(10, 40), bothPaths},
            {"4m", Hardware, damBreak(32, 120), bothPaths},
            {"32m", Neither, damBreak(64, 240), tunedOnly},
            {"100m", Neither, damBreak(96, 360), tunedOnly},
            {"spheric", Neither, fineSpheric(), std::bind_front(runWhole, 6)},
            {"basin", Neither, seaInBasin(), std::bind_front(runWhole, 10)},
            {"course", Neither, obstacleCourse(), tunedOnly},
            {"body", Neither, withOneBody(), tunedOnly},
            {"debris", Neither, withDebris(), tunedOnly},
            {"surface", Neither, shownAs("surface"), timeDrawing},
            {"particles", Neither, shownAs("particles"), timeDrawing}};
}

} // namespace meniscus::tank
