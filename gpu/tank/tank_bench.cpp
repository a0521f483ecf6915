#include "gpu/tank/tank_bench.h"

#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {
namespace {

constexpr double kWarmUpSeconds = 0.5;
constexpr double kTimedSeconds = 1;
constexpr int kBaselineSubsteps = 20;

Preset damBreak(double cellsInMetre, double stepsInSecond)
{
    Preset preset = defaultPreset(tankType());
    preset.knobs.insert({{"tank.size", QList<double>{5, 3, 2}},
                         {"grid.cell_size", 1 / cellsInMetre},
                         {"time.step", 1 / stepsInSecond},
                         {"time.max_cfl", 2.0}});
    preset.scene["liquid"] = {
        {{"shape", "box"}, {"min", QList<double>{0, 0, 0}}, {"max", QList<double>{2.8125, 2.75, 2}}}};
    return preset;
}

double metric(const Simulation& simulation, const QString& key)
{
    const std::vector<Metric> metrics = simulation.metrics();
    return simulation.measure()[std::ranges::find(metrics, key, &Metric::key) - metrics.begin()];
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
    result.particles = metric(tank, "particles");
    result.liquidCells = metric(tank, "liquid_cells");
    result.gpuBytes = double(tank.fields().device.allocatedBytes());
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
            {"100m", Neither, damBreak(96, 360), tunedOnly}};
}

} // namespace meniscus::tank
