#include "gpu/springs/springs_bench.h"

#include "gpu/picture.h"
#include "gpu/springs/springs_renderer.h"

#include <cstring>

namespace meniscus::springs {
namespace {

constexpr int kWarmUpTicks = 60;
/// Steps and copies take turns, so that both meet the same load on the machine. Together the turns cover a
/// loop of the ghost.
constexpr int kTurns = 30;
constexpr int kTicksInTurn = 20;
constexpr int kTimedDraws = 5;
constexpr QSize kDrawnSize(1280, 720);

/// The mean wall time of a picture.
double timeDrawing(gpu::Device& device, SpringsRenderer& renderer, const Preset& preset)
{
    gpu::Picture picture(device, kDrawnSize);
    picture.draw(renderer, preset, {}); // compiles the pipeline
    QElapsedTimer timer;
    timer.start();
    for (int draw = 0; draw < kTimedDraws; ++draw)
        picture.draw(renderer, preset, {});
    return elapsedMs(timer) / kTimedDraws;
}

std::vector<gpu::BenchResult> timeGrid(gpu::Device& device, const Preset& preset)
{
    gpu::BenchResult result;
    QElapsedTimer timer;
    timer.start();
    SpringsSimulation simulation(preset);
    PassCosts untimed;
    simulation.step(untimed);
    result.setUpSeconds = elapsedMs(timer) / 1000;
    for (int tick = 1; tick < kWarmUpTicks; ++tick)
        simulation.step(untimed);

    const glm::ivec2 tiles = simulation.grid().tiles();
    const std::vector<float> source(size_t(4) * tiles.x * tiles.y, 1);
    std::vector<float> copy(source.size());
    // Through a volatile pointer, so that the compiler can't leave out copies that nothing reads.
    void* (*volatile copyBytes)(void*, const void*, size_t) = std::memcpy;

    constexpr int kTicks = kTurns * kTicksInTurn;
    PassCosts costs;
    for (int turn = 0; turn < kTurns; ++turn) {
        timer.start();
        for (int tick = 0; tick < kTicksInTurn; ++tick)
            simulation.step(costs);
        result.stepMs += elapsedMs(timer) / kTicks;
        timer.start();
        for (int tick = 0; tick < kTicksInTurn; ++tick)
            copyBytes(copy.data(), source.data(), source.size() * sizeof(float));
        result.extras["copy_ms"] += elapsedMs(timer) / kTicks;
    }
    for (const PassCost& cost : costs.list())
        result.passes.add(cost.pass, cost.ms / kTicks);

    SpringsRenderer renderer(device, simulation.grid());
    result.extras["draw_ms"] = timeDrawing(device, renderer, preset);
    result.gpuBytes = double(device.allocatedBytes());
    return {result};
}

} // namespace

std::vector<gpu::BenchCase> benchCases()
{
    Preset preset = defaultPreset(springsType());
    preset.knobs.insert({{"grid.columns", 512.0}, {"grid.rows", 512.0}});
    return {{"springs-512", gpu::BenchCase::DefaultOn::Neither, preset, timeGrid}};
}

} // namespace meniscus::springs
