#include "core/model/preset.h"

#include "core/error.h"
#include "core/model/simulation_type.h"

#include <QFileInfo>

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
        if (!assignment.contains('='))
            throw badInput(QString("\"%1\" has no value. Write KEY=VALUE.").arg(assignment));
        const Knob& knob = findKnob(preset.type->knobs, assignment.section('=', 0, 0).trimmed());
        QString text = assignment.section('=', 1);
        if (knob.type == Knob::Type::File && !text.isEmpty())
            text = QFileInfo(text).absoluteFilePath();
        preset.knobs[knob.key] = knob.parse(text);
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
