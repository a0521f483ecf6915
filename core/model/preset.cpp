#include "core/model/preset.h"

#include "core/error.h"
#include "core/model/preset_keys.h"
#include "core/model/simulation_type.h"

namespace meniscus {

Preset defaultPreset(const SimulationType& type)
{
    return {.type = &type,
            .name = type.label,
            .description = {},
            .knobs = defaultValues(type.knobs),
            .scene = {}};
}

void applyAssignment(Preset& preset, const QString& assignment)
{
    within("--set", [&] {
        const auto [key, text] = splitAssignment(preset, assignment);
        setValueAt(preset, key, parseTyped(findKey(preset, key), text));
    });
}

std::vector<const Knob*> differingKnobs(const Preset& a, const Preset& b)
{
    std::vector<const Knob*> knobs;
    for (const Knob& knob : a.type->knobs)
        if (a.knobs[knob.key] != b.knobs[knob.key])
            knobs.push_back(&knob);
    return knobs;
}

} // namespace meniscus
