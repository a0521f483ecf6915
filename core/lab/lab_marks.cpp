// The marks that the Lab's changes leave in the charts.
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// Changes of a knob that are this close are one drag.
constexpr double kDragSeconds = 0.4;

} // namespace

/// From now on, every change of a knob or of the preset leaves a mark in the histories.
void Lab::markChanges()
{
    m_current->marked = preset();
    connect(this, &Lab::knobsChanged, this, [this] {
        const Preset before = std::exchange(m_current->marked, preset());
        Timeline& timeline = m_current->timeline;
        LiveRun& run = m_current->run;
        for (const Knob* knob : differingKnobs(before, preset())) {
            if (knob->effect == Knob::Effect::Camera)
                continue;
            const QString from = toReadableText(before.knobs[knob->key]);
            const QString to = toReadableText(preset().knobs[knob->key]);
            timeline.changes.add({timeline.endSeconds(), knob->key, from, to}, kDragSeconds);
            if (knob->effect == Knob::Effect::Live && run.steps > 0)
                run.history.changes.add({run.seconds, knob->key, from, to}, kDragSeconds * m_speed / 2);
        }
    });
    connect(this, &Lab::saved, this, [this] { m_current->marked.name = preset().name; });
    connect(this, &Lab::presetReplaced, this, [this] {
        const Preset before = std::exchange(m_current->marked, preset());
        Timeline& timeline = m_current->timeline;
        if (before.type && before != preset() && !timeline.samples().empty()) {
            const QString from = before.name + (before.name == preset().name ? " (edited)" : "");
            timeline.changes.add({timeline.endSeconds(), "preset", from, preset().name}, 0);
        }
    });
}

/// To the charts, the knobs that differ from the snapshot's have changed at its moment.
void Lab::markReturn(const Snapshot& snapshot, double leftSeconds)
{
    KnobChanges& changes = m_current->run.history.changes;
    changes = snapshot.history.changes;
    for (const Knob* knob : differingKnobs(snapshot.kept.preset, preset()))
        if (knob->effect == Knob::Effect::Live && snapshot.kept.moment.steps > 0)
            changes.add({snapshot.kept.moment.seconds, knob->key,
                         toReadableText(snapshot.kept.preset.knobs[knob->key]),
                         toReadableText(preset().knobs[knob->key])},
                        0);
    const auto text = [](double seconds) { return QString::number(seconds, 'f', 3) + " s"; };
    Timeline& timeline = m_current->timeline;
    timeline.changes.add(
        {timeline.endSeconds(), "time", text(leftSeconds), text(snapshot.kept.moment.seconds)}, 0);
}

} // namespace meniscus
