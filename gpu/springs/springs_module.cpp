#include "gpu/springs/springs_module.h"

#include "core/error.h"
#include "core/text.h"
#include "gpu/springs/springs_bench.h"
#include "gpu/springs/springs_renderer.h"
#include "gpu/user_image.h"

namespace meniscus::springs {

gpu::Module springsModule()
{
    return {
        .type = &springsType(),
        .check =
            [](const gpu::Device& /*device*/, const Preset& preset) {
                const Look look = lookKnobs().read(preset.knobs);
                if (look.shape == TileShape::Image && !look.image.isEmpty())
                    within("tiles.image", [&] { gpu::loadUserImage(look.image); });
            },
        .makeSimulation = [](gpu::Device& /*device*/,
                             const Preset& preset) { return std::make_unique<SpringsSimulation>(preset); },
        .makeRenderer =
            [](gpu::Device& device, const Simulation& simulation) {
                return std::make_unique<SpringsRenderer>(
                    device, static_cast<const SpringsSimulation&>(simulation).grid());
            },
        .benchCases = benchCases(),
        .needs =
            [](const Preset& preset) {
                const Settings settings = settingsKnobs().read(preset.knobs);
                return QStringList{groupedNumber(double(settings.columns) * settings.rows) + " tiles"};
            },
    };
}

} // namespace meniscus::springs
