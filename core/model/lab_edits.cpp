// The Lab's edits: changes of knobs and scenes, and what they would come to.
#include "core/error.h"
#include "core/model/lab.h"

namespace meniscus {

QStringList editLabels(const Preset& before, const Preset& after)
{
    QStringList labels;
    for (const Knob* knob : differingKnobs(before, after))
        if (knob->effect != Knob::Effect::Camera)
            labels.append(knob->label);
    if (before.scene != after.scene)
        labels.append("Scene");
    return labels;
}

Forecast Lab::forecast(const Values& values) const
{
    Forecast outcome;
    try {
        const Preset changed = withKnobs(values);
        if (m_factory)
            outcome.needs = m_factory->needs(changed);
        if (changed != preset())
            check(changed);
    } catch (const Error& error) {
        outcome.refusal = error.message();
    }
    return outcome;
}

void Lab::setDragging(bool dragging)
{
    if (std::exchange(m_dragging, dragging) != dragging)
        emit draggingChanged(dragging);
}

Preset Lab::withKnobs(const Values& values) const
{
    Preset changed = preset();
    for (const auto& [key, value] : values.asKeyValueRange())
        changed.knobs[key] = findKnob(changed.type->knobs, key).checked(value);
    return changed;
}

bool Lab::setKnobs(const Values& values)
{
    return attempt([&] {
        const Preset before = preset();
        const Preset after = withKnobs(values);

        QStringList keys;
        QList<Knob::Effect> effects;
        for (const Knob* knob : differingKnobs(preset(), after)) {
            keys.append(knob->key);
            effects.append(knob->effect);
        }
        if (keys.isEmpty())
            return;
        if (effects.count(Knob::Effect::Camera) < effects.size())
            check(after);
        const bool isLive = effects.contains(Knob::Effect::Live);
        if (effects.contains(Knob::Effect::Restart) ||
            (isLive && simulation() && simulation()->mustRestartFor(before, after))) {
            startOrRevert(after, m_current->isHeld);
        } else {
            m_current->preset = after;
            // A simulation may keep something for the picture alone, as the tank does its foam.
            m_current->run.hasUnappliedEdits |= isLive || effects.contains(Knob::Effect::Display);
            updateTimer();
        }
        emit edited(before);
        emit knobsChanged(keys);
    });
}

Preset Lab::withScene(const Scene& scene) const
{
    Preset changed = preset();
    changed.scene = scene;
    changed.scene.removeIf([](Scene::iterator list) { return list->isEmpty(); });
    return changed;
}

bool Lab::restartsFor(const Scene& scene) const
{
    // Before the first step there is nothing to lose, and the run stays the one that its preset describes.
    const LiveRun& run = m_current->run;
    if (!run.simulation || run.steps == 0 || !run.failure.isEmpty())
        return true;
    try {
        return run.simulation->mustRestartFor(preset(), withScene(scene));
    } catch (const Error&) {
        return true; // a scene that makes no sense is refused when it is set
    }
}

bool Lab::setScene(const Scene& scene)
{
    return attempt([&] {
        const Preset before = preset();
        const Preset after = withScene(scene);
        if (restartsFor(scene)) {
            startOrRevert(after, m_current->isHeld);
        } else {
            check(after);
            m_current->preset = after;
            m_current->run.hasUnappliedEdits = true;
            updateTimer();
        }
        emit edited(before);
        emit sceneChanged();
    });
}

} // namespace meniscus
