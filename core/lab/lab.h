// Owns the simulations and runs their clock. Every change goes through it, and leaves as a signal.
#pragma once

#include "core/lab/experiment.h"
#include "core/lab/step_clock.h"
#include "core/model/simulation_type.h"

#include <QObject>
#include <QTimer>

#include <map>
#include <optional>

namespace meniscus {

/// The names of the knobs that differ, without the camera's, and "Scene" if that does.
QStringList editLabels(const Preset& before, const Preset& after);

/// What a change of knobs would come to.
struct Forecast
{
    QStringList needs;
    QString refusal; ///< empty if it would be taken
};

/// It throws nothing: what goes wrong is reported(), and a refused change leaves everything as it was.
class Lab : public QObject
{
    Q_OBJECT

public:
    enum class Severity { Notice, Warning, Error };
    Q_ENUM(Severity)

    /// It starts paused, and without a device.
    Lab(SimulationTypes types, const Preset& start);

    const SimulationTypes& types() const { return m_types; }
    const Experiment& current() const { return *m_current; }
    /// Null for a kind that has not been used yet.
    const Experiment* experimentOf(const SimulationType& type) const;
    const Preset& preset() const { return m_current->preset; }
    /// Null without a device, while it is held, and if it could not start.
    const Simulation* simulation() const { return m_current->run.simulation.get(); }

    /// Starts the current simulation on this device. The factory must last until detach().
    void attach(SimulationFactory& factory);
    /// Releases every simulation. Settings and timelines stay.
    void detach();

    /// Fits built-in presets to this desktop and this device as they are opened. What it changes is no edit.
    void setTailor(std::function<void(Preset&)> tailor) { m_tailor = std::move(tailor); }
    /// Reads a file, or a built-in preset as it is tailored. Throws, and changes nothing.
    Preset read(const QString& nameOrPath) const;

    /// Turns to another kind of simulation. The one that is left keeps its state and its edits.
    bool select(const SimulationType& type);
    /// Starts a preset, in place of the settings of its kind. `source` is its file, if it has one.
    bool load(const Preset& preset, const QString& source = {});
    Document document() const { return m_current->document(); }
    /// Goes back to an earlier document, unsaved edits included.
    bool restore(const Document& document);
    /// The same, for settings that may not be safe to run. They get no simulation until play, step or reset.
    bool hold(const Document& document) { return putBack(document, true); }
    /// Changes nothing, and reports nothing.
    Forecast forecast(const Values& values) const;
    /// The edits that are made during a drag are one step to undo. Leaving the preset ends the drag.
    void setDragging(bool dragging);
    /// Takes all of the values or none.
    bool setKnobs(const Values& values);
    /// Replaces the scene, from the next step if the simulation can take the change as it runs.
    bool setScene(const Scene& scene);
    /// Whether setScene() would restart the simulation.
    bool restartsFor(const Scene& scene) const;
    /// Writes the current preset under this name.
    bool save(const QString& path, const QString& name);
    /// Follows a preset's file to a new path, name and description, and keeps the edits. `to` may be empty.
    void followFile(const QString& from, const QString& to, const Preset& preset);

    bool isPlaying() const { return m_playing; }
    void setPlaying(bool playing);
    /// Pauses after one more step.
    void step();
    bool reset();

    /// Keeps this moment, or the end of the step that is under way, until the next snapshot or another
    /// preset.
    void takeSnapshot();
    /// Goes back to it with the present settings. Those that would restart the run go back too, as an edit.
    bool returnToSnapshot();

    /// Playing, but the simulation is at rest and takes no steps until there is input.
    bool isAsleep() const;

    /// Where the pointer is now. The next step takes it.
    void point(const Pointer& pointer);
    /// Starting restarts the simulation without its path. Stopping makes what the pointer did its
    /// scene.pointer, and replays that.
    void setRecording(bool recording);
    bool isRecording() const { return m_recorder.has_value(); }

    /// The simulated seconds that a real second should advance.
    double speed() const { return m_speed; }
    void setSpeed(double speed);
    /// How far real time has gone into the next step, from 0 to 1.
    double phase() const;

    /// How often the display can show a frame, which is how often the clock turns.
    void setFramesPerSecond(double rate);
    /// One turn of the clock, after this much real time. A timer calls it while there is work to do.
    void advance(double realSeconds);
    /// Adds the cost of drawing a frame to the timeline.
    void recordDrawing(double ms, const PassCosts& costs);
    /// Stops the current run until it is reset.
    void fail(const QString& message);
    void report(Severity severity, const QString& message) { emit reported(severity, message); }
    /// Reports what `action` throws, and returns whether it ran to its end.
    bool attempt(const std::function<void()>& action);

signals:
    /// The current preset is another one, and may be of another kind.
    void presetReplaced();
    void knobsChanged(const QStringList& keys);
    void sceneChanged();
    /// Comes with knobsChanged() and sceneChanged().
    void edited(const meniscus::Preset& before);
    /// load() has replaced a document, while the kind `shown` was current.
    void loaded(const meniscus::Document& replaced, const meniscus::SimulationType* shown);
    void draggingChanged(bool dragging);
    void saved();
    /// The simulation has other metrics. Each entry is the place that one had before, or -1 for a new one.
    void metricsChanged(const QList<qsizetype>& origins);
    /// Whatever refers to simulation() must let go of it now.
    void simulationLeaving();
    /// simulation() is another one, or null.
    void simulationChanged();
    /// There is a new state to show.
    void stepped();
    /// A turn has taken no step, but phase() has moved on.
    void phaseAdvanced();
    void snapshotTaken();
    void asleepChanged(bool asleep);
    void recordingChanged(bool recording);
    void timelineGrew();
    void playingChanged(bool playing);
    void speedChanged(double speed);
    void reported(meniscus::Lab::Severity severity, const QString& message);

private:
    bool putBack(const Document& document, bool held);
    Preset withKnobs(const Values& values) const;
    Preset withScene(const Scene& scene) const;
    void check(const Preset& preset) const;
    void applyEdits();
    void applyObservations();
    void startOrRevert(const Preset& preset, bool held);
    void start(const Preset& preset, Experiment& experiment);
    Preset startFrom(const Snapshot& snapshot);
    void markReturn(const Snapshot& snapshot, double leftSeconds);
    void settle();
    bool needsStart() const;
    bool canRun();
    bool isStepWanted() const;
    void advancePiece();
    void startStep();
    void passOnWarnings();
    void addSample();
    void markChanges();
    void updateTimer();

    SimulationTypes m_types;
    std::map<const SimulationType*, Experiment> m_experiments;
    Experiment* m_current;
    SimulationFactory* m_factory = nullptr;
    QElapsedTimer m_sinceLoss; ///< of the device
    bool m_dragging = false;
    std::function<void(Preset&)> m_tailor;

    Pointer m_pointer;
    std::optional<Pointer> m_click; ///< waits for a step, as a tap can be over before one comes
    std::optional<PointerRecorder> m_recorder;

    bool m_playing = false;
    bool m_stepRequested = false;
    bool m_wasAsleep = false;
    double m_speed = 1;
    int m_turnMs = 16;
    StepClock m_clock;
    QTimer m_timer;
    QElapsedTimer m_sinceTurn;

    PassCosts m_frameCosts; ///< since the last sample
    double m_frameMs = 0;
};

} // namespace meniscus
