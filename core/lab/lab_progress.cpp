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

void cutShort(Journal& journal, MetricHistory& history, Moment end, qsizetype edits)
{
    journal.cut(end, edits);
    history.dropAfter(end.seconds);
}

} // namespace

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
    LiveRun& run = experiment->run;
    if (!progress.status) {
        // Later, as this may be within the very change that is to be taken back.
        QTimer::singleShot(0, this, [this, progress] { takeFailureToStart(progress); });
        return;
    }
    const bool hasStarted = std::exchange(run.isStarting, false);
    const bool hasMoved = progress.state.steps != run.steps || progress.state.isSeeking != run.isSeeking;
    const bool hasArrived = run.isSeeking && !progress.state.isSeeking;
    run.fallback.reset();
    if (progress.branch) {
        experiment->leaveGhost();
        cutShort(run.journal, run.history, progress.branch->moment, progress.branch->edits);
        run.last = run.journal.outcomeOf(*run.start);
        run.folder.clear();
    }
    const std::optional<QList<qsizetype>> origins = takeMetrics(*experiment, progress.status->metrics);
    run.simulation = progress.status;
    static_cast<RunState&>(run) = progress.state;
    if (!run.isSeeking && (hasArrived || run.goal == run.steps || !progress.warnings.isEmpty()))
        run.goal.reset();
    takeSamples(*experiment, progress);
    if (progress.snapshot) {
        Snapshot snapshot{run.asPast(), *progress.snapshot, *progress.status};
        cutShort(snapshot.run.journal, snapshot.run.history, snapshot.kept.moment, snapshot.kept.edits);
        snapshot.run.name.clear();
        experiment->snapshot = std::move(snapshot);
    }
    if (!progress.failure.isEmpty() || !run.hasFailed)
        run.failure = progress.failure;
    const bool hasEndedSnapshot = run.isTakingSnapshot && (progress.endsSnapshot || !run.failure.isEmpty());
    run.isTakingSnapshot &= !hasEndedSnapshot;
    if (experiment != m_current)
        return;

    m_frame.stepping.add(progress.costs);
    m_frame.steppingMs += progress.ms;
    m_frame.steps += progress.timedSteps;
    m_frame.substeps.add(progress.substeps);
    if (hasStarted)
        emit started();
    if (hasStarted || hasEndedSnapshot)
        emit activityChanged();
    if (origins)
        emit metricsChanged(*origins);
    if (progress.branch || origins)
        emit ghostsChanged();
    if (progress.branch)
        emit branched();
    followSleep();
    if (progress.timedSteps > 0)
        addSample();
    if (hasMoved) {
        compareWithFolder();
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
    if (hasStarted && run.start && run.steps == 0 &&
        progress.status->rules.mustRestartFor(*run.start, preset()))
        reset();
}

/// Returns where each metric stood before, if they are others.
std::optional<QList<qsizetype>> Lab::takeMetrics(Experiment& experiment, const std::vector<Metric>& now)
{
    LiveRun& run = experiment.run;
    const std::vector<Metric> before = std::exchange(run.metrics, now);
    if (before.empty() || before == now)
        return {};
    QList<qsizetype> origins = originsOf(before, now);
    run.history.rearrange(origins);
    for (qsizetype i = 0; i < origins.size(); ++i)
        if (origins[i] >= 0 && before[origins[i]].key != now[i].key)
            experiment.ghosts.rename(before[origins[i]], now[i]);
    return origins;
}

/// The bits of a run depend on the device and the build, and turbulence makes a difference grow.
void Lab::compareWithFolder()
{
    constexpr double kSame = 1e-5;
    LiveRun& run = m_current->run;
    if (run.folder.isEmpty() || run.hasLeftFolder || !run.simulation)
        return;
    for (size_t i = 0; i < run.simulation->values.size() && !run.hasLeftFolder; ++i) {
        const QList<QPointF> curve = run.history.curve(i, Interval{run.seconds, run.seconds});
        const auto stored = std::ranges::lower_bound(curve, run.seconds * (1 - 1e-9), {}, &QPointF::x);
        run.hasLeftFolder = stored != curve.end() && stored->x() <= run.seconds * (1 + 1e-9) &&
                            std::abs(stored->y() - run.simulation->values[i]) > kSame * std::abs(stored->y());
    }
    if (run.hasLeftFolder)
        report(Severity::Warning,
               QString("The curves are those of %1, but the state is computed again here, and differs from "
                       "them. That run had another device, another version or other settings.")
                   .arg(run.folder));
}

void Lab::takeSamples(Experiment& experiment, const Progress& progress)
{
    LiveRun& run = experiment.run;
    for (const Journal::Edit& edit : progress.edits) {
        markEdit(run, edit);
        run.journal.add(edit);
        edit.applyTo(run.last);
    }
    for (const Progress::Sample& sample : progress.samples) {
        if (sample.pointer || run.history.isEmpty())
            run.history.add(sample.moment.seconds, sample.values);
        if (sample.pointer)
            run.journal.addStep(sample.moment, *sample.pointer);
        if (sample.pointer && &experiment == m_current && m_recorder && !m_recorder->isFull())
            m_recorder->add(sample.moment.seconds, *sample.pointer);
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
    if (refused.saved == fallback.saved && refused.source == fallback.source) {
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
