#include "gpu/glass/glass_module.h"

#include "core/error.h"
#include "core/text.h"
#include "gpu/glass/glass_bench.h"
#include "gpu/glass/glass_renderer.h"
#include "gpu/user_image.h"

namespace meniscus::glass {

gpu::Module glassModule()
{
    return {
        .type = &glassType(),
        .check =
            [](const gpu::Device&, const Preset& preset) {
                if (const QString image = artworkKnobs().read(preset.knobs).image; !image.isEmpty())
                    within("backdrop.image", [&] { return gpu::loadUserImage(image); });
            },
        .makeSimulation = [](gpu::Device&,
                             const Preset& preset) { return std::make_unique<GlassSimulation>(preset); },
        .makeRenderer =
            [](gpu::Device& device, const Simulation& simulation) {
                return std::make_unique<GlassRenderer>(device,
                                                       static_cast<const GlassSimulation&>(simulation));
            },
        .benchCases = benchCases(),
        .needs =
            [](const Preset& preset) {
                const Settings settings = settingsKnobs().read(preset.knobs);
                return QStringList{groupedNumber(std::min(settings.count, settings.maxCount)) + " droplets",
                                   "at most " + groupedNumber(settings.maxCount)};
            },
    };
}

} // namespace meniscus::glass
