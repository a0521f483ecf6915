// One kind of simulation in the Lab: its settings, its history and, while there is a device, its run.
#pragma once

#include "core/model/simulation.h"
#include "core/profile/metric_history.h"

namespace meniscus {

/// A simulation from its start, and how far it has come.
struct LiveRun
{
    std::unique_ptr<Simulation> simulation;
    Preset start; ///< that the simulation was made from
    qint64 steps = 0;
    double seconds = 0; ///< simulated
    bool midStep = false;
    bool hasUnappliedEdits = false;
    bool hasUnappliedObservations = false; ///< among those edits, which need not wait for a step
    bool hasUnseenInput = false;
    bool wantsSnapshot = false; ///< once this step is over
    QString failure;            ///< why it can't go on; empty if it can
    MetricHistory history;
};

/// A moment of a run, to return to.
struct Snapshot
{
    Preset start;  ///< as in LiveRun
    Preset preset; ///< with the edits that the simulation had taken since
    QByteArray state;
    qint64 steps = 0;
    double seconds = 0;
    MetricHistory history;

    QString moment() const { return QString("t = %1 s").arg(seconds, 0, 'f', 3); }
};

/// All that loading a preset replaces. Its preset has no type if there was nothing to replace.
struct Document
{
    Preset preset;
    Preset saved;
    QString source;

    bool operator==(const Document&) const = default;
};

struct Experiment
{
    Preset preset;
    Preset saved;   ///< as it was opened or last saved
    QString source; ///< the file that it came from or went to; empty if there is none
    LiveRun run;
    std::optional<Snapshot> snapshot;
    Timeline timeline;
    Preset marked;       ///< as the timeline's last change left it
    bool isHeld = false; ///< its settings may be edited, but are not to run until the user asks

    Document document() const { return {preset, saved, source}; }

    /// Whether there are edits to lose. Moving the camera is none.
    bool isModified() const
    {
        const auto isEdit = [](const Knob* knob) { return knob->effect != Knob::Effect::Camera; };
        return preset.scene != saved.scene || std::ranges::any_of(differingKnobs(preset, saved), isEdit);
    }
};

} // namespace meniscus
