#include "gpu/tank/tank_module.h"

#include "gpu/tank/tank_bench.h"
#include "gpu/tank/tank_renderer.h"

namespace meniscus::tank {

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
    };
}

} // namespace meniscus::tank
