// The one step loop, which the window, `run` and Record share.
#pragma once

#include "core/model/simulation.h"

namespace meniscus {

/// A place in a run.
struct Moment
{
    qint64 steps = 0;
    double seconds = 0; ///< simulated

    bool operator==(const Moment&) const = default;
};

class Stepper
{
public:
    /// The simulation must outlive it.
    explicit Stepper(Simulation& simulation) : m_simulation(simulation) {}

    struct Clock
    {
        Moment now;
        Moment base; ///< since when the steps have had their present length
        double stepSeconds = 0;
    };

    /// For a simulation whose state has been restored.
    void resumeAt(Moment moment);
    void setClock(const Clock& clock) { m_clock = clock; }
    const Clock& clock() const { return m_clock; }

    /// Does the next short piece of a step, and returns whether that finished the step. Only a step's first
    /// piece takes the pointer.
    bool advance(PassCosts& costs, const Pointer& pointer = {});

    Moment now() const { return m_clock.now; }
    bool isMidStep() const { return m_isMidStep; }

private:
    Simulation& m_simulation;
    Clock m_clock{{}, {}, m_simulation.stepSeconds()};
    bool m_isMidStep = false;
};

} // namespace meniscus
