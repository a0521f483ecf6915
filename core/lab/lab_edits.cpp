// The Lab's edits: changes of knobs and scenes, and what they would come to.
#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// A metric with a new key was renamed if it stands in the place of one that is gone.
QList<qsizetype> originsOf(const std::vector<Metric>& before, const std::vector<Metric>& after)
{
    const auto placeIn = [](const std::vector<Metric>& metrics, const Metric& metric) -> qsizetype {
        const auto found = std::ranges::find(metrics, metric.key, &Metric::key);
        return found == metrics.end() ? -1 : found - metrics.begin();
    };
    QList<qsizetype> origins;
    for (qsizetype i = 0; i < std::ssize(after); ++i) {
        const qsizetype kept = placeIn(before, after[i]);
        const bool isRenamed = kept < 0 && before.size() == after.size() && before[i].unit == after[i].unit &&
                               placeIn(after, before[i]) < 0;
        origins.append(isRenamed ? i : kept);
    }
    return origins;
}

} // namespace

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
    if (!run.simulation || run.steps == 0)
        return true;
    try {
        return run.failure.isEmpty() ? run.simulation->mustRestartFor(preset(), withScene(scene))
                                     : !run.simulation->onlyObserves(preset(), withScene(scene));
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
            m_current->run.hasUnappliedObservations |= simulation()->onlyObserves(before, after);
            applyObservations();
            updateTimer();
        }
        emit edited(before);
        emit sceneChanged();
    });
}

/// Between steps only.
void Lab::applyEdits()
{
    LiveRun& run = m_current->run;
    run.hasUnappliedObservations = false;
    if (!std::exchange(run.hasUnappliedEdits, false))
        return;
    const std::vector<Metric> before = run.simulation->metrics();
    run.simulation->apply(preset());
    if (const std::vector<Metric> after = run.simulation->metrics(); after != before) {
        const QList<qsizetype> origins = originsOf(before, after);
        run.history.rearrange(origins);
        emit metricsChanged(origins);
    }
}

/// So that the charts have a probe's new name while the run is paused.
void Lab::applyObservations()
{
    const LiveRun& run = m_current->run;
    if (run.hasUnappliedObservations && !run.midStep && !m_dragging && run.failure.isEmpty())
        applyEdits();
}

} // namespace meniscus
