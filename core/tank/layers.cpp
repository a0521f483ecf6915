#include "core/tank/layers.h"

#include "core/model/camera.h"
#include "core/model/picture_look.h"
#include "core/tank/foam_settings.h"
#include "core/tank/inspection_look.h"
#include "core/tank/scale_look.h"
#include "core/tank/stage_look.h"

#include <algorithm>

namespace meniscus::tank {
namespace {

/// Knobs that apply only to some pictures.
struct LayerRule
{
    QStringList names; ///< of knobs or of their groups
    std::function<bool(const Layers&)> applies;
    const char* reason;
};

/// A knob gives the reason of the first rule that it misses.
std::vector<LayerRule> layerRules()
{
    std::vector<LayerRule> rules{
        {{"Surface"}, &Layers::surface, "The surface is not shown."},
        {{"Particles"}, &Layers::particles, "The particles are not shown."},
        {{"Grid slice"}, &Layers::slice, "The slice is not shown."},
        {{"Streamlines"}, &Layers::streamlines, "There are no streamlines."},
        {{"water.color", "water.clarity", "water.haze"},
         [](const Layers& layers) { return !layers.colors[kOnSurface]; },
         "The surface is coloured by a quantity."},
        {{"water.refraction", "water.reflection"},
         &Layers::isClearWater,
         "Light goes straight while the picture shows the flow."},
        {{"water.opacity"}, std::not_fn(&Layers::isClearWater), "The water is clear."},
        {{"slice.voxels"}, &Layers::hasVoxels, "Voxels would hide what else is shown."},
        {{"streamlines.color_by", "slice.arrows", "slice.arrow_spacing"},
         std::not_fn(&Layers::liesOnSlice),
         "The slice has plain streamlines."},
        {{"Colour scales"}, std::not_fn(&Layers::isClearWater), "Nothing is coloured by a quantity."}};
    for (int range = 0; range <= int(Range::Density); ++range)
        rules.push_back({knobsForEnds(Range(range), {}).keys(),
                         [range](const Layers& layers) { return layers.uses(Range(range)); },
                         "Nothing is coloured by this."});
    return rules;
}

} // namespace

Layers::Layers(const Values& knobs)
{
    const StageLook stage = stageKnobs().read(knobs);
    const InspectionLook look = inspectionKnobs().read(knobs);
    surface = stage.view == StageLook::View::Surface || stage.withSurface;
    particles = stage.view == StageLook::View::Particles || stage.withParticles;
    slice = stage.view == StageLook::View::Grid || stage.withSlice;
    streamlines = stage.seeds != StageLook::Seeds::None;
    liesOnSlice = slice && stage.seeds == StageLook::Seeds::Slice;
    arrows = slice && look.arrows && !liesOnSlice;
    colors[kOnSlice] = slice ? findQuantity(look.slice) : nullptr;
    colors[kOnParticles] = particles ? findQuantity(look.tint) : nullptr;
    colors[kOnSurface] = surface ? findQuantity(waterKnobs().read(knobs).tint) : nullptr;
    colors[kOnSolids] = findQuantity(stage.solidTint);
    colors[kOnStreamlines] = streamlines && !liesOnSlice ? findQuantity(look.streamlineTint) : nullptr;
}

bool Layers::isClearWater() const
{
    return !streamlines && std::ranges::count(colors, nullptr) == std::ssize(colors);
}

bool Layers::uses(Range range) const
{
    return (range == Range::Speed && (arrows || streamlines)) ||
           std::ranges::any_of(colors, [&](const Quantity* by) { return by && by->range == range; });
}

std::vector<Knob> withLookKnobs(std::vector<Knob> knobs)
{
    const std::vector<LayerRule> rules = layerRules();
    for (Knob knob : joinKnobs(stageKnobs(), waterKnobs(), foamKnobs(), inspectionKnobs(), scaleKnobs(),
                               pictureKnobs(), measureKnobs(), cameraKnobs())) {
        std::vector<LayerRule> own;
        std::ranges::copy_if(rules, std::back_inserter(own), [&](const LayerRule& rule) {
            return rule.names.contains(knob.key) || rule.names.contains(knob.group);
        });
        if (!own.empty())
            knob.inactiveReason = [own](const Values& values) {
                const Layers layers(values);
                const auto missed =
                    std::ranges::find_if(own, [&](const LayerRule& rule) { return !rule.applies(layers); });
                return missed == own.end() ? "" : missed->reason;
            };
        knobs.push_back(std::move(knob));
    }
    return knobs;
}

} // namespace meniscus::tank
