// What the Lab makes of its Runner's reports.
#include "core/lab/lab.h"

namespace meniscus {
/// Null if the run has been replaced.
Experiment* Lab::experimentOf(const Progress& progress)
{
    const std::shared_ptr<const Preset> ticket = progress.run.lock();
    return ticket && m_experiments[ticket->type].run.start == ticket ? &m_experiments[ticket->type] : nullptr;
}

void Lab::take(const Progress& progress)
{
    Experiment* const experiment = experimentOf(progress);
    if (!experiment)
        return;
    if (!progress.status) {
        // Later, as this may be within the very change that is to be taken back.
        QTimer::singleShot(0, this, [this, progress] { takeFailureToStart(progress); });
        return;
    }
    const Experiment::News news = experiment->take(progress, m_speed);
    if (experiment != m_current)
        return;

    recordPointer(progress);
    m_frame.stepping.add(progress.costs);
    m_frame.steppingMs += progress.ms;
    m_frame.steps += progress.timedSteps;
    m_frame.substeps.add(progress.substeps);
    announce(progress, news);
    // Until now nobody could tell whether the simulation takes the edits that were made as it started.
    const LiveRun& run = experiment->run;
    if (news.hasStarted && run.start && run.steps == 0 &&
        progress.status->rules.mustRestartFor(*run.start, preset()))
        reset();
}

void Lab::announce(const Progress& progress, const Experiment::News& news)
{
    if (news.hasStarted)
        emit started();
    if (news.hasStarted || news.hasEndedSnapshot)
        emit activityChanged();
    if (news.origins)
        emit metricsChanged(*news.origins);
    if (progress.branch || news.origins)
        emit ghostsChanged();
    if (progress.branch)
        emit branched();
    followSleep();
    if (progress.timedSteps > 0)
        addSample();
    if (news.hasMoved && m_current->run.leavesFolder())
        report(Severity::Warning,
               QString("The curves are those of %1, but the state is computed again here, and differs from "
                       "them. That run had another device, another version or other settings.")
                   .arg(m_current->run.folder));
    if (news.hasMoved)
        emit stepped();
    if (progress.snapshot)
        emit snapshotTaken();
    for (const QString& warning : progress.warnings)
        report(Severity::Warning, warning);
    if (!progress.failure.isEmpty()) {
        setPlaying(false);
        report(Severity::Error, progress.failure);
    }
}

void Lab::recordPointer(const Progress& progress)
{
    if (!m_recorder)
        return;
    for (const Progress::Sample& sample : progress.samples)
        if (sample.pointer && !m_recorder->isFull())
            m_recorder->add(sample.moment.seconds, *sample.pointer);
    if (m_recorder->isFull())
        QTimer::singleShot(0, this, [this] {
            if (!m_recorder || !m_recorder->isFull())
                return;
            setRecording(false);
            report(Severity::Warning, "The recording has stopped, as a pointer path can't be any longer.");
        });
}

/// The old run has gone to make room, so the most that can be kept is its settings.
void Lab::takeFailureToStart(const Progress& progress)
{
    Experiment* const experiment = experimentOf(progress);
    if (!experiment)
        return;
    experiment->leaveGhost();
    const std::optional<Document> fallback = std::exchange(experiment->run, {}).fallback;
    if (experiment == m_current) {
        if (fallback && *fallback != document())
            attempt([&] { takeBack(*fallback); });
        else
            settle();
    }
    report(Severity::Error, progress.failure);
}

/// As the exact reverse of the change, so that the two leave no step to undo.
void Lab::takeBack(const Document& fallback)
{
    setDragging(false);
    const Document refused = document();
    start(fallback, false);
    emit takenBack(refused);
    if (refused.isOfSamePreset(fallback)) {
        emitEdit(refused.preset);
    } else {
        emit loaded(refused, refused.preset.type);
        emit presetReplaced();
    }
}

void Lab::recordDrawing(double ms, const PassCosts& costs)
{
    m_frame.drawing.add(costs);
    m_frame.drawingMs += ms;
    ++m_frame.drawings;
    // While the clock runs, a drawing shares its sample with the steps that follow it.
    if (!m_current->run.isTurning || m_current->run.isSeeking)
        addSample();
}

void Lab::addSample()
{
    m_current->timeline.add(m_current->run.steps, std::exchange(m_frame, {}));
    emit timelineGrew();
}

} // namespace meniscus
