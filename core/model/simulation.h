// A running simulation, as the Lab and the commands drive it.
#pragma once

#include "core/model/pointer.h"
#include "core/profile/metric.h"
#include "core/profile/pass_costs.h"

#include <any>
#include <memory>
#include <optional>
#include <utility>

namespace meniscus {

/// Which edits a running simulation can take. They hold for as long as it lasts, and any thread may ask them.
struct EditRules
{
    using Rule = std::function<bool(const Preset& before, const Preset& after)>;

    /// Whether apply() can't take this edit, although it changes no knob that restarts.
    Rule mustRestartFor = [](const Preset& before, const Preset& after) {
        return before.scene != after.scene;
    };
    /// Whether this edit leaves the physics alone, and changes only names and what is measured. apply() takes
    /// it, and metrics() follows.
    Rule onlyObserves = [](const Preset& /*before*/, const Preset& /*after*/) { return false; };
};

/// A state that is kept in memory, wherever that is quickest. It must not outlive the simulation's device.
struct Memento
{
    std::any content;
    qint64 bytes = 0;
};

class Simulation
{
public:
    Simulation() = default;
    virtual ~Simulation() = default;
    Q_DISABLE_COPY_MOVE(Simulation)

    /// Takes the values of the knobs that don't restart. Called between steps only.
    virtual void apply(const Preset& preset) = 0;

    virtual EditRules editRules() const { return {}; }

    /// Takes the live pointer, for the next step. Called between steps only.
    virtual void point(const Pointer& /*pointer*/) {}

    /// Whether further steps would change nothing until there is input. The window then stops stepping and
    /// drawing.
    virtual bool isAsleep() const { return false; }

    /// The simulated time that one step advances.
    virtual double stepSeconds() const = 0;

    /// Between steps: takes the memory that the next may need. If there is too little it throws, and the
    /// state is still whole. A step does so too as it starts.
    virtual void makeRoom() {}

    /// Does the next short piece of a step, and returns whether that finished the step.
    virtual bool advance(PassCosts& costs) = 0;

    virtual std::vector<Metric> metrics() const = 0;
    /// The value of each of metrics() after the last step, or at the start.
    virtual std::vector<double> measure() const = 0;
    /// Of the last solve, if the simulation has an iterative one.
    virtual std::optional<Convergence> convergence() const { return {}; }

    /// The same for the same preset, steps, build and device.
    virtual quint64 stateHash() = 0;

    /// All that crosses a step. Restored into a simulation of the same preset, it continues bit for bit.
    virtual QByteArray saveState() = 0;
    virtual void restoreState(const QByteArray& state) = 0;

    /// As those two, for rewinding.
    virtual Memento keep()
    {
        const QByteArray state = saveState();
        return {state, state.size()};
    }
    virtual void recall(const Memento& memento) { restoreState(std::any_cast<QByteArray>(memento.content)); }
    /// What all its mementos together may take. It is asked before there are any.
    virtual qint64 roomForMementos() const { return kHostMementoBytes; }

    /// What the pointer's tools have under way. It is no part of a state, as a stored run has no pointer. Put
    /// it back before the state.
    virtual std::any tools() const { return {}; }
    virtual void putBackTools(const std::any& /*tools*/) {}

    void step(PassCosts& costs)
    {
        while (!advance(costs)) {
        }
    }

    /// The warnings that have arisen since the last call.
    QStringList takeWarnings() { return std::exchange(m_warnings, {}); }

protected:
    static constexpr qint64 kHostMementoBytes = 256'000'000;

    void warn(const QString& message) { m_warnings.append(message); }

private:
    QStringList m_warnings;
};

/// Makes simulations on a device. The model layer knows no more of the GPU than this. Any thread may call
/// what is const.
class SimulationFactory
{
public:
    virtual ~SimulationFactory() = default;

    /// Throws if the preset can't run on the device. It allocates nothing there.
    virtual void check(const Preset& preset) const = 0;
    /// What the preset would take, whether it fits or not, such as "800 tiles" and "2 MB".
    virtual QStringList needs(const Preset& /*preset*/) const { return {}; }
    virtual std::unique_ptr<Simulation> create(const Preset& preset) = 0;
    /// Waits for the device, and returns whether it has been reset.
    virtual bool isLost() { return false; }
};

} // namespace meniscus
