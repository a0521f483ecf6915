// One kind of simulation in the Lab: its settings, its history and, while there is a device, its run.
#pragma once

#include "core/model/simulation.h"
#include "core/profile/metric_history.h"

namespace meniscus {

/// A simulation from its start, and how far it has come.
struct LiveRun
{
    std::unique_ptr<Simulation> simulation;
    qint64 steps = 0;
    double seconds = 0; ///< simulated
    bool midStep = false;
    bool hasUnappliedEdits = false;
    bool hasUnseenInput = false;
    QString failure; ///< why it can't go on; empty if it can
    MetricHistory history;
};

struct Experiment
{
    Preset preset;
    Preset saved;   ///< as it was opened or last saved
    QString source; ///< the file that it came from or went to; empty if there is none
    LiveRun run;
    Timeline timeline;
    Preset marked; ///< as the timeline's last change left it

    /// Whether there are edits to lose. Moving the camera is none.
    bool isModified() const
    {
        const auto isEdit = [](const Knob* knob) { return knob->effect != Knob::Effect::Camera; };
        return preset.scene != saved.scene || std::ranges::any_of(differingKnobs(preset, saved), isEdit);
    }
};

} // namespace meniscus
