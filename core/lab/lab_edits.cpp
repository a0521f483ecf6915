// The Lab's edits: changes of knobs and scenes, and what they would come to.
#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus {
namespace {

QList<Knob::Effect> effectsOfEdit(const Preset& before, const Preset& after)
{
    QList<Knob::Effect> effects;
    for (const Knob* knob : differingKnobs(before, after))
        effects.append(knob->effect);
    return effects;
}

} // namespace

Forecast Lab::forecast(const Values& values) const
{
    Forecast outcome;
    try {
        const Preset changed = m_documents.withKnobs(values).preset;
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

bool Lab::setKnobs(const Values& values)
{
    return attempt([&] {
        using enum Knob::Effect;
        const Preset before = preset();
        const Document after = m_documents.withKnobs(values);
        const QList<Knob::Effect> effects = effectsOfEdit(before, after.preset);
        if (effects.contains(Restart) || (effects.contains(Live) && simulation() &&
                                          simulation()->rules.mustRestartFor(before, after.preset))) {
            start(after, m_current->isHeld);
        } else if (effects.count(Camera) < effects.size()) {
            // A simulation may keep something for the picture alone, as the tank does its foam.
            check(after.preset);
            m_documents.put(after);
            handOver(false);
        } else {
            m_documents.put(after);
        }
        emitEdit(before);
    });
}

bool Lab::restartsFor(const Scene& scene) const
{
    return restartsWith(m_documents.withScene(scene, {}).preset);
}

/// For a change of the scene.
bool Lab::restartsWith(const Preset& after) const
{
    // Before the first step there is nothing to lose, and the run stays the one that its preset describes.
    const LiveRun& run = m_current->run;
    if (!run.simulation || (run.steps == 0 && !run.isInPast()) ||
        effectsOfEdit(preset(), after).contains(Knob::Effect::Restart))
        return true;
    const EditRules& rules = run.simulation->rules;
    try {
        return run.failure.isEmpty() && run.steps > 0 ? rules.mustRestartFor(preset(), after)
                                                      : !rules.onlyObserves(preset(), after);
    } catch (const Error&) {
        return true; // a scene that makes no sense is refused when it is set
    }
}

bool Lab::setScene(const Scene& scene, const Values& values)
{
    return attempt([&] {
        const Preset before = preset();
        const Document after = m_documents.withScene(scene, values);
        if (restartsWith(after.preset)) {
            start(after, m_current->isHeld);
        } else {
            check(after.preset);
            m_documents.put(after);
            // So that the charts have a probe's new name while the run is paused.
            handOver(!m_dragging && simulation()->rules.onlyObserves(before, after.preset));
        }
        emitEdit(before, true);
    });
}

void Lab::handOver(bool urgent)
{
    m_runner.post([preset = preset(), urgent](Runner& runner) { runner.edit(preset, urgent); });
}

void Lab::emitEdit(const Preset& before, bool hasSetScene)
{
    QStringList keys;
    for (const Knob* knob : differingKnobs(before, preset()))
        keys.append(knob->key);
    const bool hasOtherScene = hasSetScene || preset().scene != before.scene;
    if (hasOtherScene || !keys.isEmpty())
        emit edited(before);
    if (!keys.isEmpty())
        emit knobsChanged(keys);
    if (hasOtherScene)
        emit sceneChanged();
}

} // namespace meniscus
