// The Lab's snapshots: keeping a moment of a run, and returning to it.
#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// The present settings, but for those that the snapshot's simulation could only take by restarting.
Preset settingsOnReturn(const Preset& present, const Preset& then, const Simulation& simulation)
{
    Preset result = present;
    for (const Knob* knob : differingKnobs(then, present)) {
        Preset edited = then;
        edited.knobs[knob->key] = present.knobs[knob->key];
        if (knob->effect == Knob::Effect::Restart ||
            (knob->effect == Knob::Effect::Live && simulation.mustRestartFor(then, edited)))
            result.knobs[knob->key] = then.knobs[knob->key];
    }
    if (simulation.mustRestartFor(then, result))
        result.scene = then.scene;
    return result;
}

QString returnNotice(const Snapshot& snapshot, const Preset& before, const Preset& after)
{
    return QString("Returned to %1. The snapshot can't take your changes to %2, so those went back too. Undo "
                   "brings them back, and restarts.")
        .arg(snapshot.moment(), editLabels(before, after).join(", "));
}

} // namespace

void Lab::takeSnapshot()
{
    LiveRun& run = m_current->run;
    if (!run.simulation || !canRun())
        return;
    run.wantsSnapshot = run.midStep;
    if (run.midStep)
        return;
    const bool isTaken = attempt([&] {
        applyEdits();
        m_current->snapshot = {run.start, preset(),    run.simulation->saveState(),
                               run.steps, run.seconds, run.history};
    });
    if (isTaken)
        emit snapshotTaken();
}

bool Lab::returnToSnapshot()
{
    if (!m_current->snapshot || !m_factory)
        return false;
    setDragging(false);
    const Snapshot snapshot = *m_current->snapshot;
    const Preset before = preset();
    const double left = m_current->run.seconds;
    emit simulationLeaving();
    m_current->isHeld = false;
    if (!attempt([&] { m_current->preset = startFrom(snapshot); })) {
        // The old run has gone to make room, so the most that can be kept is its settings.
        attempt([&] { start(before, *m_current); });
        settle();
        return false;
    }
    settle();

    if (preset() != before) {
        QStringList keys;
        for (const Knob* knob : differingKnobs(before, preset()))
            keys.append(knob->key);
        emit edited(before);
        if (!keys.isEmpty())
            emit knobsChanged(keys);
        if (preset().scene != before.scene)
            emit sceneChanged();
        report(Severity::Notice, returnNotice(snapshot, before, preset()));
    }
    markReturn(snapshot, left);
    attempt([&] {
        m_current->run.hasUnappliedObservations = simulation()->onlyObserves(snapshot.preset, preset());
        applyObservations();
    });
    emit stepped();
    return true;
}

/// Returns the settings that the run goes on with. The simulation is made anew, so it makes no difference
/// whether the one before had failed, was within a step or had another size.
Preset Lab::startFrom(const Snapshot& snapshot)
{
    start(snapshot.start, *m_current);
    LiveRun& run = m_current->run;
    run.simulation->takeWarnings(); // they were passed on when the run first started
    run.simulation->apply(snapshot.preset);
    run.simulation->restoreState(snapshot.state);
    run.steps = snapshot.steps;
    run.seconds = snapshot.seconds;
    run.history = snapshot.history;

    Preset settings = settingsOnReturn(preset(), snapshot.preset, *run.simulation);
    try {
        check(settings);
    } catch (const Error&) {
        // Values that suited the present grid or scene may not suit the snapshot's.
        for (const Knob* knob : differingKnobs(settings, snapshot.preset))
            if (knob->effect == Knob::Effect::Live)
                settings.knobs[knob->key] = snapshot.preset.knobs[knob->key];
        settings.scene = snapshot.preset.scene;
    }
    run.hasUnappliedEdits = settings != snapshot.preset;
    return settings;
}

/// To the charts, the knobs that differ from the snapshot's have changed at its moment.
void Lab::markReturn(const Snapshot& snapshot, double leftSeconds)
{
    KnobChanges& changes = m_current->run.history.changes;
    changes = snapshot.history.changes;
    for (const Knob* knob : differingKnobs(snapshot.preset, preset()))
        if (knob->effect == Knob::Effect::Live && snapshot.steps > 0)
            changes.add({snapshot.seconds, knob->key, toText(snapshot.preset.knobs[knob->key]),
                         toText(preset().knobs[knob->key])},
                        0);
    const auto text = [](double seconds) { return QString::number(seconds, 'f', 3) + " s"; };
    Timeline& timeline = m_current->timeline;
    timeline.changes.add({timeline.endSeconds(), "time", text(leftSeconds), text(snapshot.seconds)}, 0);
}

} // namespace meniscus
