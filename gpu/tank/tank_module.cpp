#include "gpu/tank/tank_module.h"

#include "core/tank/liquid_mesh.h"
#include "core/text.h"
#include "gpu/tank/draw/tank_renderer.h"
#include "gpu/tank/fields.h"
#include "gpu/tank/tank_bench.h"
#include "gpu/tank/tank_data.h"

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

Mesh surfaceOf(const Simulation& simulation)
{
    const auto& tank = static_cast<const TankSimulation&>(simulation);
    const Fields& fields = tank.fields();
    const QByteArray density = gpu::download(fields.device, fields.buffers["density"]);
    const QByteArray cuts =
        fields.params.solidCount > 0 ? gpu::download(fields.device, fields.buffers["cuts"]) : QByteArray();
    const std::vector<Metric> metrics = tank.metrics();
    const auto volume = std::ranges::find(metrics, QString("volume_m3"), &Metric::key) - metrics.begin();
    return liquidMesh(fields.layout.fine(), tank.setup().settings.cellSize, gpu::viewAs<float>(density),
                      gpu::viewAs<Cut>(cuts), tank.measure().at(volume));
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
        .surface = surfaceOf,
        .particles =
            [](const Simulation& tank) { return captureParticles(static_cast<const TankSimulation&>(tank)); },
        .grid = [](const Simulation& tank) { return captureGrid(static_cast<const TankSimulation&>(tank)); },
    };
}

} // namespace meniscus::tank
