// What the Lab makes of its Runner's reports.
#include "core/lab/lab.h"

namespace meniscus {
namespace {

/// A metric with a new key was renamed if it stands in the place of one that is gone.
QList<qsizetype> originsOf(const std::vector<Metric>& before, const std::vector<Metric>& after)
{
    const auto placeIn = [](const std::vector<Metric>& metrics, const Metric& metric) -> qsizetype {
        const auto found = std::ranges::find(metrics, metric.key, &Metric::key);
        return found == metrics.end() ? -1 : found - metrics.begin();
    };
    QList<qsizetype> origins;
    for (qsizetype i = 0; i < std::ssize(after); ++i) {
        const qsizetype kept = placeIn(before, after[i]);
        const bool isRenamed = kept < 0 && before.size() == after.size() && before[i].unit == after[i].unit &&
                               placeIn(after, before[i]) < 0;
        origins.append(isRenamed ? i : kept);
    }
    return origins;
}

} // namespace

void Lab::take(const Progress& progress)
{
    const std::shared_ptr<const Preset> ticket = progress.run.lock();
    if (!ticket || m_experiments[ticket->type].run.start != ticket)
        return;
    Experiment& experiment = m_experiments[ticket->type];
    LiveRun& run = experiment.run;
    if (!progress.status) {
        // Later, as this may be within the very change that is to be taken back.
        QTimer::singleShot(0, this, [this, progress] { takeFailureToStart(progress); });
        return;
    }
    const bool hasStarted = std::exchange(run.isStarting, false);
    const bool hasStepped = progress.state.steps != run.steps;
    std::optional<QList<qsizetype>> origins;
    if (run.simulation && run.simulation->metrics != progress.status->metrics) {
        origins = originsOf(run.simulation->metrics, progress.status->metrics);
        run.history.rearrange(*origins);
    }
    run.simulation = progress.status;
    static_cast<RunState&>(run) = progress.state;
    takeSamples(experiment, progress);
    if (progress.snapshot)
        experiment.snapshot = {*ticket, *progress.snapshot, *progress.status, run.history};
    if (!progress.failure.isEmpty())
        run.failure = progress.failure;
    const bool hasEndedSnapshot = run.isTakingSnapshot && (progress.endsSnapshot || !run.failure.isEmpty());
    run.isTakingSnapshot &= !hasEndedSnapshot;
    if (&experiment != m_current)
        return;

    m_frameCosts.add(progress.costs);
    m_frameMs += progress.ms;
    if (hasStarted)
        emit started();
    if (hasStarted || hasEndedSnapshot)
        emit activityChanged();
    if (origins)
        emit metricsChanged(*origins);
    followSleep();
    if (hasStepped) {
        addSample();
        emit stepped();
    }
    if (progress.snapshot)
        emit snapshotTaken();
    for (const QString& warning : progress.warnings)
        report(Severity::Warning, warning);
    if (!progress.failure.isEmpty()) {
        setPlaying(false);
        report(Severity::Error, progress.failure);
    }
    // Until now nobody could tell whether the simulation takes the edits that were made as it started.
    if (hasStarted && run.steps == 0 && progress.status->rules.mustRestartFor(*ticket, preset()))
        reset();
}

void Lab::takeSamples(Experiment& experiment, const Progress& progress)
{
    for (const Progress::Sample& sample : progress.samples) {
        if (sample.pointer || experiment.run.history.isEmpty())
            experiment.run.history.add(sample.seconds, sample.values);
        if (sample.pointer && &experiment == m_current && m_recorder && !m_recorder->isFull())
            m_recorder->add(sample.seconds, *sample.pointer);
    }
    if (m_recorder && m_recorder->isFull())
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
    const std::shared_ptr<const Preset> ticket = progress.run.lock();
    if (!ticket || m_experiments[ticket->type].run.start != ticket)
        return;
    Experiment& experiment = m_experiments[ticket->type];
    const std::optional<Document> fallback = std::exchange(experiment.run, {}).fallback;
    if (&experiment == m_current) {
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
    if (refused.saved == fallback.saved && refused.source == fallback.source) {
        emitEdit(refused.preset);
    } else {
        emit loaded(refused, refused.preset.type);
        emit presetReplaced();
    }
}

void Lab::recordDrawing(double ms, const PassCosts& costs)
{
    m_frameCosts.add(costs);
    m_frameMs += ms;
    // While the clock runs, a drawing shares its sample with the steps that follow it.
    if (!m_current->run.isTurning)
        addSample();
}

void Lab::addSample()
{
    m_current->timeline.add(m_current->run.steps, std::exchange(m_frameMs, 0),
                            std::exchange(m_frameCosts, {}));
    emit timelineGrew();
}

} // namespace meniscus
