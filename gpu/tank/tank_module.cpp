#include "gpu/tank/tank_module.h"

#include "core/text.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "gpu/tank/fields.h"
#include "gpu/tank/tank_bench.h"

#include <numeric>

namespace meniscus::tank {
namespace {

QStringList needsOf(const Preset& preset)
{
    const Setup setup(preset);
    const auto plan = planBuffers(setup, qint64(setup.particleCapacity(setup.estimatedParticles())));
    return {QString("%1×%2×%3 cells").arg(setup.cells.x).arg(setup.cells.y).arg(setup.cells.z),
            groupedNumber(setup.estimatedParticles()) + " particles",
            byteSize(std::accumulate(plan.begin(), plan.end(), 0.0))};
}

} // namespace

gpu::Module tankModule()
{
    return {
        .type = &tankType(),
        .check =
            [](const gpu::Device& device, const Preset& preset) {
                const Setup setup(preset);
                requireFit(device, setup, setup.estimatedParticles());
            },
        .makeSimulation =
            [](gpu::Device& device, const Preset& preset) {
                return std::make_unique<TankSimulation>(device, preset);
            },
        .makeRenderer =
            [](gpu::Device& device, const Simulation& simulation) {
                return std::make_unique<TankRenderer>(device, static_cast<const TankSimulation&>(simulation));
            },
        .benchCases = benchCases(),
        .needs = needsOf,
    };
}

} // namespace meniscus::tank
