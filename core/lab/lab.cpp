// The Lab's documents and simulations. Its edits, its clock and its snapshots have files of their own.
#include "core/lab/lab.h"

#include "core/error.h"
#include "core/preset/preset_file.h"

namespace meniscus {
namespace {

/// A device that is lost again within this time is taken to be brought down by the settings.
constexpr int kRepeatedLossMs = 30'000;

} // namespace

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
    if (!attempt([&] { startOrRevert(preset(), m_current->isHeld); }) || !m_sinceLoss.isValid())
        return;
    report(Severity::Warning, m_current->isHeld
                                  ? "The graphics device was lost again, so the simulation waits. Choose a "
                                    "smaller size, then press Play."
                                  : "The graphics device was reset, so the simulation has started again. "
                                    "Your settings, your undo steps and the profiler's history are kept.");
}

void Lab::detach()
{
    if (!std::exchange(m_factory, nullptr))
        return;
    m_current->isHeld |= m_sinceLoss.isValid() && !m_sinceLoss.hasExpired(kRepeatedLossMs);
    m_sinceLoss.start();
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
        const Document replaced = m_experiments[preset.type].document();
        const SimulationType* shown = m_current->preset.type;
        within(source.isEmpty() ? preset.name : source, [&] { startOrRevert(preset, false); });
        m_current->saved = m_current->preset;
        m_current->source = source;
        emit loaded(replaced, shown);
        emit presetReplaced();
    });
}

bool Lab::restore(const Document& document)
{
    const Experiment* replaced = experimentOf(*document.preset.type);
    return putBack(document, replaced && replaced->isHeld);
}

bool Lab::putBack(const Document& document, bool held)
{
    setDragging(false);
    return attempt([&] {
        startOrRevert(document.preset, held);
        m_current->saved = document.saved;
        m_current->source = document.source;
        emit presetReplaced();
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

bool Lab::reset()
{
    return attempt([&] { startOrRevert(preset(), false); });
}

bool Lab::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const std::exception& exception) {
        report(Severity::Error, describe(exception));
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

/// Makes the preset's kind current, and runs the preset from its start unless it is `held`.
void Lab::startOrRevert(const Preset& preset, bool held)
{
    check(preset);
    Experiment& experiment = m_experiments[preset.type];
    experiment.isHeld = held;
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
    if (m_factory && !experiment.isHeld)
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
    if (!m_current->run.failure.isEmpty() || needsStart())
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
