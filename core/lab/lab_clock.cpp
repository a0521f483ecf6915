// The Lab's controls of the Runner's clock: playing, stepping, going to another moment, and pointing.
#include "core/lab/lab.h"

namespace meniscus {
namespace {

constexpr double kSlowest = 0.01;
constexpr double kFastest = 100;

} // namespace

void Lab::setPlaying(bool playing)
{
    if (playing == m_playing)
        return;
    m_playing = playing && canRun();
    m_runner.post([playing = m_playing](Runner& runner) { runner.setPlaying(playing); });
    followSleep();
    // A refusal is signalled too, so that a control which has already toggled goes back.
    emit playingChanged(m_playing);
}

void Lab::step()
{
    setPlaying(false);
    if (canRun())
        m_runner.post(&Runner::step);
}

void Lab::goToStep(qint64 steps)
{
    LiveRun& run = m_current->run;
    if (!run.start)
        return;
    if (isRecording())
        return report(Severity::Notice, "Stop recording the gesture before you go to another moment.");
    run.goal = std::max<qint64>(steps, 0);
    m_runner.post([goal = *run.goal](Runner& runner) { runner.seek(goal); });
}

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
        const Preset settings = snapshot.settingsOnReturn(before, std::bind_front(&Lab::check, this));
        start({settings, document().saved, document().source}, false, &snapshot.run, &snapshot);
        emitEdit(before);
        if (preset() != before)
            report(
                Severity::Notice,
                QString("Returned to %1. The snapshot can't take your changes to %2, so those went back too. "
                        "Undo brings them back, and restarts.")
                    .arg(snapshot.moment(), editLabels(before, preset()).join(", ")));
        m_current->markReturn(left, snapshot.kept.moment.seconds);
        if (preset() != snapshot.kept.preset)
            handOver(true);
        emit stepped();
    });
}

void Lab::remember(const PastRun& run)
{
    m_experiments[run.start.type].ghosts.add(run);
    emit ghostsChanged();
}

void Lab::forget(const Ghosts::Ghost& ghost)
{
    m_current->ghosts.forget(ghost);
    emit ghostsChanged();
}

void Lab::setSpeed(double speed)
{
    m_speed = std::clamp(speed, kSlowest, kFastest);
    m_runner.post([speed = m_speed](Runner& runner) { runner.setSpeed(speed); });
    emit speedChanged(m_speed);
}

void Lab::setFramesPerSecond(double rate)
{
    m_runner.post([ms = int(1000 / std::clamp(rate, 30.0, 250.0))](Runner& runner) { runner.setTurnMs(ms); });
}

void Lab::advance(double realSeconds)
{
    m_runner.post([realSeconds](Runner& runner) { runner.turn(realSeconds); });
}

void Lab::point(const Pointer& pointer)
{
    m_runner.post([pointer](Runner& runner) { runner.point(pointer); });
}

void Lab::setRecording(bool recording)
{
    if (recording != isRecording() && takesPointerPath(*preset().type)) {
        Scene scene = preset().scene;
        scene["pointer"] = m_recorder ? m_recorder->path() : QList<Values>();
        setPlaying(false); // so that no step comes before the recorder
        const bool restarts = restartsFor(scene);
        if (setScene(scene)) {
            if (!restarts || needsStart())
                reset();
            if (recording)
                m_recorder.emplace();
        }
        m_runner.post([wakeful = isRecording()](Runner& runner) { runner.setWakeful(wakeful); });
        setPlaying(true);
    }
    emit recordingChanged(isRecording());
}

bool Lab::needsStart() const
{
    return m_current->isHeld || (m_factory && !m_current->run.start);
}

/// Starts the simulation if there is none, and reports why it can't run if it can't.
bool Lab::canRun()
{
    if (needsStart())
        return reset();
    const QString& failure = m_current->run.failure;
    if (!failure.isEmpty())
        report(Severity::Error,
               "This run has failed, and must be reset or rewound before it can go on. " + failure);
    return failure.isEmpty();
}

void Lab::followSleep()
{
    if (std::exchange(m_wasAsleep, isAsleep()) != isAsleep())
        emit asleepChanged(m_wasAsleep);
}

} // namespace meniscus
