// The Lab's settings and simulations. Its clock is in lab_clock.cpp, and its snapshots in lab_snapshot.cpp.
#include "core/model/lab.h"

#include "core/error.h"
#include "core/preset/preset_file.h"

namespace meniscus {

Lab::Lab(SimulationTypes types, const Preset& start)
    : m_types(std::move(types)), m_current(&m_experiments[start.type])
{
    m_current->preset = m_current->saved = start;
    markChanges();
    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        const double seconds = elapsedMs(m_sinceTurn) / 1000;
        m_sinceTurn.start();
        if (m_timer.interval() != m_turnMs)
            m_timer.setInterval(m_turnMs);
        advance(seconds);
    });
}

const Experiment* Lab::experimentOf(const SimulationType& type) const
{
    const auto found = m_experiments.find(&type);
    return found != m_experiments.end() && found->second.preset.type ? &found->second : nullptr;
}

void Lab::attach(SimulationFactory& factory)
{
    m_factory = &factory;
    if (attempt([&] { startOrRevert(preset(), *m_current); }) && std::exchange(m_lostDevice, false))
        report(Severity::Warning, "The graphics device was reset, so the simulation has started again. Your "
                                  "settings and the profiler's history are kept.");
}

void Lab::detach()
{
    if (!std::exchange(m_factory, nullptr))
        return;
    m_lostDevice = true;
    emit simulationLeaving();
    for (auto& [type, experiment] : m_experiments)
        experiment.run = {};
    settle();
}

Preset Lab::read(const QString& nameOrPath) const
{
    Preset preset = loadPreset(nameOrPath, m_types);
    if (m_tailor && builtInPresetNames().contains(nameOrPath))
        m_tailor(preset);
    return preset;
}

bool Lab::select(const SimulationType& type)
{
    Experiment& experiment = m_experiments[&type];
    if (&experiment == m_current)
        return true;
    setDragging(false);
    return attempt([&] {
        if (!experiment.preset.type)
            experiment.preset = experiment.saved =
                type.defaultPreset.isEmpty() ? defaultPreset(type) : read(type.defaultPreset);
        if (!experiment.run.simulation) {
            check(experiment.preset);
            start(experiment.preset, experiment);
        }
        emit simulationLeaving();
        m_current = &experiment;
        settle();
        emit presetReplaced();
    });
}

bool Lab::load(const Preset& preset, const QString& source)
{
    setDragging(false);
    return attempt([&] {
        Experiment& experiment = m_experiments[preset.type];
        const Document replaced{experiment.preset, experiment.saved, experiment.source};
        const SimulationType* shown = m_current->preset.type;
        within(source.isEmpty() ? preset.name : source, [&] { startOrRevert(preset, experiment); });
        m_current->saved = m_current->preset;
        m_current->source = source;
        emit loaded(replaced, shown);
        emit presetReplaced();
    });
}

bool Lab::restore(const Document& document)
{
    setDragging(false);
    return attempt([&] {
        startOrRevert(document.preset, m_experiments[document.preset.type]);
        m_current->saved = document.saved;
        m_current->source = document.source;
        emit presetReplaced();
    });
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
            startOrRevert(after, *m_current);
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
            startOrRevert(after, *m_current);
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

bool Lab::save(const QString& path, const QString& name)
{
    return attempt([&] {
        Preset named = preset();
        named.name = name;
        savePreset(named, path);
        m_current->preset = m_current->saved = named;
        m_current->source = path;
        emit saved();
    });
}

void Lab::followFile(const QString& from, const QString& to, const Preset& preset)
{
    for (auto& [type, experiment] : m_experiments) {
        if (experiment.source != from)
            continue;
        experiment.source = to;
        experiment.preset.name = experiment.saved.name = preset.name;
        experiment.preset.description = experiment.saved.description = preset.description;
        emit saved();
    }
}

void Lab::reset()
{
    attempt([&] { startOrRevert(preset(), *m_current); });
}

bool Lab::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const Error& error) {
        report(Severity::Error, error.message());
    } catch (const std::bad_alloc&) {
        report(Severity::Error, "There is not enough memory. Choose a smaller size.");
    }
    return false;
}

void Lab::check(const Preset& preset) const
{
    if (m_factory)
        m_factory->check(preset);
    else if (preset.type->check)
        preset.type->check(preset);
}

/// Makes `experiment` current, running `preset` from its start.
void Lab::startOrRevert(const Preset& preset, Experiment& experiment)
{
    check(preset);
    emit simulationLeaving();
    const bool wasRunning = experiment.run.simulation != nullptr;
    try {
        start(preset, experiment);
    } catch (...) {
        // The old run has gone to make room, so the most that can be kept is its settings.
        if (wasRunning && preset != experiment.preset)
            attempt([&] { start(experiment.preset, experiment); });
        settle();
        throw;
    }
    if (preset.name != experiment.preset.name)
        experiment.snapshot.reset();
    experiment.preset = preset;
    m_current = &experiment;
    settle();
}

void Lab::start(const Preset& preset, Experiment& experiment)
{
    experiment.run = {}; // first, as two large simulations may not fit the device together
    experiment.run.start = preset;
    if (m_factory)
        experiment.run.simulation = m_factory->create(preset);
}

/// Follows every change of simulation().
void Lab::settle()
{
    m_clock = {};
    m_stepRequested = false;
    m_frameCosts = {};
    m_frameMs = 0;
    m_click.reset();
    if (std::exchange(m_recorder, {}))
        emit recordingChanged(false);
    m_sinceTurn.start();
    if (!m_current->run.failure.isEmpty())
        setPlaying(false);
    updateTimer();
    emit simulationChanged();
    passOnWarnings();
}

void Lab::passOnWarnings()
{
    if (simulation())
        for (const QString& warning : m_current->run.simulation->takeWarnings())
            report(Severity::Warning, warning);
}

} // namespace meniscus
