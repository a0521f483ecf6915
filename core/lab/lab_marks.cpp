// The marks that the Lab's changes leave in the charts.
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// Changes of a knob that are this close are one drag.
constexpr double kDragSeconds = 0.4;

} // namespace

/// From now on, every change of a knob or of the preset leaves a mark in the timeline.
void Lab::markChanges()
{
    m_current->marked = preset();
    connect(this, &Lab::knobsChanged, this, [this] {
        const Preset before = std::exchange(m_current->marked, preset());
        Timeline& timeline = m_current->timeline;
        for (const Knob* knob : differingKnobs(before, preset())) {
            if (knob->effect == Knob::Effect::Camera)
                continue;
            const QString from = toReadableText(before.knobs[knob->key]);
            const QString to = toReadableText(preset().knobs[knob->key]);
            timeline.changes.add({timeline.endSeconds(), knob->key, from, to}, kDragSeconds);
            timeline.warmUp();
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

void Lab::markEdit(LiveRun& run, const Journal::Edit& edit) const
{
    for (const Knob& knob : run.last.type->knobs)
        if (edit.steps > 0 && edit.knobs.contains(knob.key))
            run.history.changes.add({run.journal.end().seconds, knob.label,
                                     knob.withUnit(run.last.knobs[knob.key]),
                                     knob.withUnit(edit.knobs[knob.key])},
                                    kDragSeconds * m_speed / 2);
}

void Lab::markReturn(const Snapshot& snapshot, double leftSeconds)
{
    const auto text = [](double seconds) { return QString::number(seconds, 'f', 3) + " s"; };
    Timeline& timeline = m_current->timeline;
    timeline.changes.add(
        {timeline.endSeconds(), "time", text(leftSeconds), text(snapshot.kept.moment.seconds)}, 0);
}

} // namespace meniscus
