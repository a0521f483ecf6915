// The window's model: a front for its documents and its Runner. Every change goes through it, and leaves as a
// signal.
#pragma once

#include "core/lab/experiment.h"
#include "core/lab/runner_thread.h"

namespace meniscus {

/// What a change of knobs would come to.
struct Forecast
{
    QStringList needs;
    QString refusal; ///< empty if it would be taken
};

/// It throws nothing: what goes wrong is reported(), and a refused change leaves everything as it was. It
/// waits for no simulation, so a change that turns out not to start, as for want of memory, is taken back
/// later.
class Lab : public QObject
{
    Q_OBJECT

public:
    enum class Severity { Notice, Warning, Error };
    Q_ENUM(Severity)

    /// It starts paused, and without a device.
    Lab(SimulationTypes types, const Preset& start,
        RunnerThread::Place place = RunnerThread::Place::CallersThread);

    const SimulationTypes& types() const { return m_documents.types(); }
    const Document& document() const { return m_documents.current(); }
    /// Null for a kind that has not been used yet.
    const Document* documentOf(const SimulationType& type) const { return m_documents.of(type); }
    const Preset& preset() const { return document().preset; }
    const Experiment& current() const { return *m_current; }
    /// Null without a device, while it is held, until it has started, and if it could not.
    const SimulationStatus* simulation() const;
    /// What the Runner is busy with, such as "Starting the simulation…". Empty if nothing but steps.
    QString activity() const;

    /// Starts the current simulation on this device. The factory must last until detach().
    void attach(SimulationFactory& factory);
    /// Waits until every simulation is released. Settings and timelines stay.
    void detach();

    /// What a visit leaves to do on this thread. It may be null.
    using Reply = std::function<void()>;
    /// Does `work` on the Runner's thread, and then its reply unless `context` is gone. Reports what it
    /// throws.
    void visit(QObject& context, std::function<Reply(Runner&)> work);
    /// Waits for `work`, and throws what that throws. It is for making and releasing devices.
    void visitAndWait(const std::function<void(Runner&)>& work) { m_runner.call(work); }

    void setTailor(std::function<void(Preset&)> tailor) { m_documents.setTailor(std::move(tailor)); }
    /// As Documents::read(), and it throws.
    Preset read(const QString& nameOrPath) const { return m_documents.read(nameOrPath); }

    /// Turns to another kind of simulation. The one that is left keeps its state and its edits.
    bool select(const SimulationType& type);
    /// Starts a preset, in place of the settings of its kind. `source` is its file, if it has one.
    bool load(const Preset& preset, const QString& source = {});
    /// As load(), but the run has been before: its curves are there, and goTo() reaches any moment of it.
    bool open(const PastRun& run);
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
    /// Replaces the scene, from the next step if the simulation can take the change as it runs. `values` are
    /// knobs that must change with it.
    bool setScene(const Scene& scene, const Values& values = {});
    /// Whether setScene() would restart the simulation.
    bool restartsFor(const Scene& scene) const;
    /// Writes the current preset under this name, and with another description if one is given.
    bool save(const QString& path, const QString& name, const std::optional<QString>& description = {});
    /// Follows a preset's file to a new path, name and description, and keeps the edits. `to` may be empty.
    void followFile(const QString& from, const QString& to, const Preset& preset);

    bool isPlaying() const { return m_playing; }
    void setPlaying(bool playing);
    /// Pauses after one more step.
    void step();
    bool reset();

    /// Goes to the moment after so many steps, or to the one nearest to this time. Past the journal's end,
    /// the run goes on to there. The settings stay the present ones: Player says what an edit in the past
    /// does.
    void goToStep(qint64 steps);
    void goTo(double seconds) { goToStep(m_current->run.journal.stepAt(seconds)); }
    /// Adds a ghost to its kind of simulation.
    void remember(const PastRun& run);
    void forget(const Ghosts::Ghost& ghost);

    /// Keeps this moment, or the end of the step that is under way, until the next snapshot or another
    /// preset.
    void takeSnapshot();
    /// Goes back to it with the present settings. Those that would restart the run go back too, as an edit.
    bool returnToSnapshot();

    /// Playing, but the simulation is at rest and takes no steps until there is input.
    bool isAsleep() const { return m_playing && m_current->run.isAsleep; }

    /// Where the pointer is now. The next step takes it.
    void point(const Pointer& pointer);
    /// Starting restarts the simulation without its path. Stopping makes what the pointer did its
    /// scene.pointer, and replays that.
    void setRecording(bool recording);
    bool isRecording() const { return m_recorder.has_value(); }

    /// The simulated seconds that a real second should advance.
    double speed() const { return m_speed; }
    void setSpeed(double speed);

    /// How often the display can show a frame, which is how often the clock turns.
    void setFramesPerSecond(double rate);
    /// One turn of the clock, after this much real time. It stands in for the Runner's own timer.
    void advance(double realSeconds);
    /// Adds the cost of drawing a frame to the timeline.
    void recordDrawing(double ms, const PassCosts& costs);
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
    /// What could not start has given way to what ran before. edited() or loaded() follows.
    void takenBack(const meniscus::Document& refused);
    void draggingChanged(bool dragging);
    void saved();
    /// For whoever keeps a document that the Lab has put aside. See followFile().
    void fileMoved(const QString& from, const QString& to, const meniscus::Preset& preset);
    /// The simulation has other metrics. Each entry is the place that one had before, or -1 for a new one.
    void metricsChanged(const QList<qsizetype>& origins);
    /// The run is another one. Until it has started(), simulation() may be null.
    void simulationChanged();
    void started();
    void activityChanged();
    /// The simulations are gone with it. Whoever attached it is to detach it, and attach another.
    void deviceLost();
    /// There is a new state to show.
    void stepped();
    void snapshotTaken();
    /// The journal has lost its end to a ghost.
    void branched();
    void ghostsChanged();
    void asleepChanged(bool asleep);
    void recordingChanged(bool recording);
    void timelineGrew();
    void playingChanged(bool playing);
    void speedChanged(double speed);
    void reported(meniscus::Lab::Severity severity, const QString& message);

private:
    bool putBack(const Document& document, bool held);
    void check(const Preset& preset) const;
    void loadWith(const Preset& preset, const QString& source, const PastRun* past);
    void start(const Document& document, bool held, const PastRun* past = nullptr,
               const Snapshot* snapshot = nullptr);
    void settle();
    void takeBack(const Document& fallback);
    bool restartsWith(const Preset& after) const;
    void emitEdit(const Preset& before, bool hasSetScene = false);
    void handOver(bool urgent);
    bool needsStart() const;
    bool canRun();

    Experiment* experimentOf(const Progress& progress);
    void take(const Progress& progress);
    void announce(const Progress& progress, const Experiment::News& news);
    void recordPointer(const Progress& progress);
    void takeFailureToStart(const Progress& progress);
    void addSample();
    void followSleep();

    Documents m_documents;
    std::map<const SimulationType*, Experiment> m_experiments;
    Experiment* m_current;
    SimulationFactory* m_factory = nullptr;
    QElapsedTimer m_sinceLoss; ///< of the device
    bool m_dragging = false;
    std::optional<PointerRecorder> m_recorder;

    bool m_playing = false;
    bool m_wasAsleep = false;
    double m_speed = 1;

    Timeline::Frame m_frame; ///< since the last sample

    RunnerThread m_runner;
};

} // namespace meniscus
