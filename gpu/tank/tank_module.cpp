#include "gpu/tank/tank_module.h"

#include "core/tank/body_export.h"
#include "core/tank/liquid_mesh.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "gpu/tank/tank_bench.h"
#include "gpu/tank/tank_data.h"
#include "gpu/tank/tank_needs.h"

namespace meniscus::tank {
namespace {

Mesh surfaceOf(const Simulation& simulation)
{
    const auto& tank = static_cast<const TankSimulation&>(simulation);
    const Context& context = tank.context();
    const QByteArray density = gpu::download(context.device, tank.grid().water.density);
    const QByteArray cuts =
        context.params().solidCount > 0 ? gpu::download(context.device, tank.cells().cuts) : QByteArray();
    return liquidMesh(pageTableOf(context), tank.setup().settings.cellSize, tank.setup().extent(),
                      gpu::viewAs<float>(density), gpu::viewAs<Cut>(cuts), tank.metric("volume_m3"));
}

} // namespace

gpu::Module tankModule()
{
    return {
        .type = &tankType(),
        .check = requireFit,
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
        .surface = surfaceOf,
        .particles =
            [](const Simulation& tank) { return captureParticles(static_cast<const TankSimulation&>(tank)); },
        .grid = [](const Simulation& tank) { return captureGrid(static_cast<const TankSimulation&>(tank)); },
        .bodies =
            [](const Simulation& simulation) {
                const auto& tank = static_cast<const TankSimulation&>(simulation);
                return captureBodies(tank.setup().scene, tank.rig().solids());
            },
        .controls = gpu::Controls{.makeWithRoom =
                                      [](gpu::Device& device, const Preset& preset, qint64 particles) {
                                          return std::make_unique<TankSimulation>(device, preset, particles);
                                      },
                                  .replaceWater =
                                      [](Simulation& tank, const gpu::GivenWater& water) {
                                          return static_cast<TankSimulation&>(tank).replaceWater(
                                              water.positions, water.velocities);
                                      },
                                  .push =
                                      [](Simulation& tank, size_t body, const glm::dvec3& force,
                                         const glm::dvec3& torque) {
                                          static_cast<TankSimulation&>(tank).push(body, {force, torque});
                                      }},
    };
}

} // namespace meniscus::tank
