// The Lab's snapshots: keeping a moment of a run, and returning to it.
#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus {

void Lab::takeSnapshot()
{
    if (!m_current->run.start || !canRun())
        return;
    m_current->run.isTakingSnapshot = true;
    emit activityChanged();
    m_runner.post(&Runner::takeSnapshot);
}

/// The simulation is made anew, so it makes no difference whether the one before had failed, was within a
/// step or had another size.
bool Lab::returnToSnapshot()
{
    if (!m_current->snapshot || !m_factory)
        return false;
    setDragging(false);
    const Snapshot snapshot = *m_current->snapshot;
    const Preset before = preset();
    const double left = m_current->run.seconds;
    return attempt([&] {
        start({settingsOnReturn(snapshot), document().saved, document().source}, false, &snapshot.run,
              &snapshot);
        emitEdit(before);
        if (preset() != before)
            report(
                Severity::Notice,
                QString("Returned to %1. The snapshot can't take your changes to %2, so those went back too. "
                        "Undo brings them back, and restarts.")
                    .arg(snapshot.moment(), editLabels(before, preset()).join(", ")));
        markReturn(snapshot, left);
        if (preset() != snapshot.kept.preset)
            handOver(true);
        emit stepped();
    });
}

/// The present settings, but for those that the snapshot's simulation could only take by restarting.
Preset Lab::settingsOnReturn(const Snapshot& snapshot) const
{
    const Preset& then = snapshot.kept.preset;
    const EditRules& rules = snapshot.simulation.rules;
    Preset settings = preset();
    for (const Knob* knob : differingKnobs(then, preset())) {
        Preset edited = then;
        edited.knobs[knob->key] = preset().knobs[knob->key];
        if (knob->effect == Knob::Effect::Restart ||
            (knob->effect == Knob::Effect::Live && rules.mustRestartFor(then, edited)))
            settings.knobs[knob->key] = then.knobs[knob->key];
    }
    if (rules.mustRestartFor(then, settings))
        settings.scene = then.scene;
    try {
        check(settings);
    } catch (const Error&) {
        // Values that suited the present grid or scene may not suit the snapshot's.
        for (const Knob* knob : differingKnobs(settings, then))
            if (knob->effect == Knob::Effect::Live)
                settings.knobs[knob->key] = then.knobs[knob->key];
        settings.scene = then.scene;
    }
    return settings;
}

} // namespace meniscus
