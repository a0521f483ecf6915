// The Lab's clock: playing, stepping and what each frame has cost.
#include "core/error.h"
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// A turn starts no more work after this long, which leaves the window time to draw and to answer.
constexpr double kTurnBudgetMs = 25;
constexpr double kSlowest = 0.01;
constexpr double kFastest = 100;
/// Changes of a knob that are this close are one drag.
constexpr double kDragSeconds = 0.4;

} // namespace

void Lab::setPlaying(bool playing)
{
    if (playing == m_playing)
        return;
    m_playing = playing && canRun();
    m_clock = {};
    updateTimer();
    // A refusal is signalled too, so that a control which has already toggled goes back.
    emit playingChanged(m_playing);
}

void Lab::step()
{
    setPlaying(false);
    // A step that is under way counts, so holding the key down on a slow device builds up no backlog.
    if (canRun() && simulation())
        m_stepRequested = true;
    updateTimer();
}

void Lab::setSpeed(double speed)
{
    m_speed = std::clamp(speed, kSlowest, kFastest);
    emit speedChanged(m_speed);
}

double Lab::phase() const
{
    return m_playing && simulation() && !isAsleep() ? m_clock.phase(simulation()->stepSeconds()) : 1;
}

bool Lab::isAsleep() const
{
    const LiveRun& run = m_current->run;
    const bool hasWork = run.midStep || run.hasUnappliedEdits || run.hasUnseenInput || m_recorder;
    return m_playing && run.simulation && !hasWork && run.simulation->isAsleep();
}

void Lab::setFramesPerSecond(double rate)
{
    m_turnMs = int(1000 / std::clamp(rate, 30.0, 250.0));
}

void Lab::point(const Pointer& pointer)
{
    if (pointer == m_pointer)
        return;
    if (pointer.click && m_playing)
        m_click = pointer;
    m_pointer = pointer;
    m_pointer.click = false;
    m_current->run.hasUnseenInput = true;
    updateTimer();
}

void Lab::setRecording(bool recording)
{
    if (recording != isRecording() && takesPointerPath(*preset().type)) {
        Scene scene = preset().scene;
        scene["pointer"] = m_recorder ? m_recorder->path() : QList<Values>();
        const bool restarts = restartsFor(scene);
        if (setScene(scene)) {
            if (!restarts)
                reset();
            if (recording)
                m_recorder.emplace();
        }
        setPlaying(true);
        updateTimer();
    }
    emit recordingChanged(isRecording());
}

void Lab::advance(double realSeconds)
{
    const LiveRun& run = m_current->run;
    if (!run.simulation)
        return;
    if (m_playing && !isAsleep())
        m_clock.earn(realSeconds * m_speed, run.simulation->stepSeconds());

    const qint64 stepsBefore = run.steps;
    QElapsedTimer turn;
    turn.start();
    try {
        while (isStepWanted() && elapsedMs(turn) < kTurnBudgetMs)
            advancePiece();
        passOnWarnings();
    } catch (const std::exception& exception) {
        passOnWarnings();
        fail(describe(exception));
    }
    m_frameMs += elapsedMs(turn);
    updateTimer();
    if (run.steps != stepsBefore) {
        addSample();
        emit stepped();
    } else if (m_playing && !isAsleep()) {
        emit phaseAdvanced();
    }
    if (m_recorder && m_recorder->isFull()) {
        setRecording(false);
        report(Severity::Warning, "The recording has stopped, as a pointer path can't be any longer.");
    }
}

void Lab::recordDrawing(double ms, const PassCosts& costs)
{
    m_frameCosts.add(costs);
    m_frameMs += ms;
    // While the clock runs, a drawing shares its sample with the steps that follow it.
    if (!m_timer.isActive())
        addSample();
    // A turn that is overdue waits for one more pass of the event loop. On a slow device, input would
    // otherwise wait for a drawing and a step together.
    else if (m_timer.remainingTime() == 0)
        m_timer.start(1);
}

void Lab::fail(const QString& message)
{
    m_current->run.failure = message;
    m_stepRequested = false;
    setPlaying(false);
    updateTimer();
    report(Severity::Error, message);
}

bool Lab::needsStart() const
{
    return m_current->isHeld || (m_factory && !simulation());
}

/// Starts the simulation if there is none, and reports why it can't run if it can't.
bool Lab::canRun()
{
    if (needsStart())
        return reset();
    const QString& failure = m_current->run.failure;
    if (!failure.isEmpty())
        report(Severity::Error, "This run has failed, and must be reset before it can go on. " + failure);
    return failure.isEmpty();
}

bool Lab::isStepWanted() const
{
    const LiveRun& run = m_current->run;
    if (!run.simulation || !run.failure.isEmpty())
        return false;
    return run.midStep || m_stepRequested ||
           (m_playing && !isAsleep() && m_clock.isDue(run.simulation->stepSeconds()));
}

void Lab::advancePiece()
{
    LiveRun& run = m_current->run;
    if (!run.midStep)
        startStep();
    run.midStep = true;
    if (!run.simulation->advance(m_frameCosts))
        return;
    run.midStep = false;
    const double stepSeconds = run.simulation->stepSeconds();
    ++run.steps;
    run.seconds += stepSeconds;
    run.history.add(run.seconds, run.simulation->measure());
    m_clock.spend(stepSeconds);
    m_stepRequested = false;
    applyObservations();
    if (run.wantsSnapshot)
        takeSnapshot();
}

void Lab::startStep()
{
    LiveRun& run = m_current->run;
    if (run.history.isEmpty())
        run.history.add(run.seconds, run.simulation->measure());
    applyEdits();
    run.hasUnseenInput = m_click.has_value();
    const Pointer pointer = std::exchange(m_click, {}).value_or(m_pointer);
    run.simulation->point(pointer);
    if (m_recorder && !m_recorder->isFull())
        m_recorder->add(run.seconds + run.simulation->stepSeconds(), pointer);
}

void Lab::addSample()
{
    m_current->timeline.add(m_current->run.steps, std::exchange(m_frameMs, 0),
                            std::exchange(m_frameCosts, {}));
    emit timelineGrew();
}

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
            const QString from = toText(before.knobs[knob->key]);
            const QString to = toText(preset().knobs[knob->key]);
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

void Lab::updateTimer()
{
    if (std::exchange(m_wasAsleep, isAsleep()) != isAsleep())
        emit asleepChanged(m_wasAsleep);
    const bool keepsTime = m_playing && simulation() && !isAsleep();
    if (!isStepWanted() && !keepsTime) {
        m_timer.stop();
    } else if (!m_timer.isActive()) {
        m_sinceTurn.start();
        m_timer.start(m_turnMs);
    }
}

} // namespace meniscus
