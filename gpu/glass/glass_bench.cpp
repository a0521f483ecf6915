#include "gpu/glass/glass_bench.h"

#include "gpu/device/device.h"
#include "gpu/glass/glass_renderer.h"
#include "gpu/picture.h"

namespace meniscus::glass {
namespace {

constexpr QSize kBenchSize(1920, 1080);
constexpr int kBenchWarmUpSteps = 250;
constexpr int kBenchStepsPerFrame = 2;

/// Droplets split so readily that each merge is made up for at once, and the count stays at the limit.
Preset crowdOf(double droplets, double coverage)
{
    Preset preset = defaultPreset(glassType());
    preset.knobs.insert({{"droplets.count", droplets},
                         {"droplets.max", droplets},
                         {"droplets.coverage", coverage},
                         {"droplets.split_speed", 0.02}});
    return preset;
}

std::vector<gpu::BenchResult> timeFrames(gpu::Device& device, const Preset& preset)
{
    gpu::BenchResult result;
    QElapsedTimer timer;
    timer.start();
    GlassSimulation glass(preset);
    GlassRenderer renderer(device, glass);
    gpu::Picture picture(device, kBenchSize);
    PassCosts untimed;
    glass.step(untimed);
    picture.draw(renderer, preset, {}); // paints the backdrop
    result.setUpSeconds = elapsedMs(timer) / 1000;
    for (int step = 1; step < kBenchWarmUpSteps; ++step)
        glass.step(untimed);

    const int frames = device.isSoftware() ? 20 : 500;
    const int steps = frames * kBenchStepsPerFrame;
    for (int frame = 0; frame < frames; ++frame) {
        PassCosts stepping;
        timer.start();
        for (int step = 0; step < kBenchStepsPerFrame; ++step)
            glass.step(stepping);
        result.stepMs += elapsedMs(timer) / steps;
        for (const PassCost& cost : stepping.list())
            result.passes.add(cost.pass, cost.ms / steps);

        timer.start();
        const PassCosts drawing = picture.draw(renderer, preset, {});
        result.extras["draw_wall_ms"] += elapsedMs(timer) / frames;
        for (const PassCost& cost : drawing.list()) {
            result.passes.add(cost.pass, cost.ms / frames);
            if (cost.pass.processor == Processor::Gpu)
                result.extras["draw_ms"] += cost.ms / frames;
        }
        result.extras["droplets"] += double(glass.droplets().size());
    }
    result.extras["droplets"] /= frames;
    result.gpuBytes = double(device.allocatedBytes());
    return {result};
}

} // namespace

std::vector<gpu::BenchCase> benchCases()
{
    using enum gpu::BenchCase::DefaultOn;
    return {{"glass-40", Neither, crowdOf(40, 0.09), timeFrames},
            {"glass-1000", Neither, crowdOf(1000, 0.05), timeFrames}};
}

} // namespace meniscus::glass
