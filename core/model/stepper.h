// The one step loop, which the window, `run` and Record share.
#pragma once

#include "core/model/simulation.h"

namespace meniscus {

/// A place in a run.
struct Moment
{
    qint64 steps = 0;
    double seconds = 0; ///< simulated
};

/// What waits to reach a simulation. It gets there only between two steps, so that results never depend on
/// when it was written.
struct Journal
{
    std::optional<Preset> edit;
    Pointer pointer;
    std::optional<Pointer> click; ///< a tap can be over before a step comes
    bool hasUnseenPointer = false;

    void point(const Pointer& now);
    bool isEmpty() const { return !edit && !hasUnseenPointer; }
};

class Stepper
{
public:
    /// The simulation must outlive it.
    explicit Stepper(Simulation& simulation) : m_simulation(simulation) {}

    /// For a simulation whose state has been restored.
    void resumeAt(Moment moment);

    Journal& journal() { return m_journal; }
    const Journal& journal() const { return m_journal; }

    /// Hands over the journal's edit ahead of the next step, and returns it. Nothing within a step.
    std::optional<Preset> takeEdit();
    /// Does the next short piece of a step, and returns whether that finished the step.
    bool advance(PassCosts& costs);

    Moment now() const { return m_now; }
    bool isMidStep() const { return m_isMidStep; }
    /// That the last step took.
    const Pointer& pointer() const { return m_pointer; }

private:
    Simulation& m_simulation;
    Journal m_journal;
    Pointer m_pointer;
    Moment m_now;
    Moment m_base; ///< since when the steps have had their present length
    double m_stepSeconds = m_simulation.stepSeconds();
    bool m_isMidStep = false;
};

} // namespace meniscus
