#include "core/lab/experiment.h"

#include "core/error.h"

namespace meniscus {
namespace {

/// Changes of a knob that are this close are one drag.
constexpr double kDragSeconds = 0.4;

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

/// Returns where each metric stood before, if they are others.
std::optional<QList<qsizetype>> takeMetrics(LiveRun& run, Ghosts& ghosts, const std::vector<Metric>& now)
{
    const std::vector<Metric> before = std::exchange(run.metrics, now);
    if (before.empty() || before == now)
        return {};
    QList<qsizetype> origins = originsOf(before, now);
    run.history.rearrange(origins);
    for (qsizetype i = 0; i < origins.size(); ++i)
        if (origins[i] >= 0 && before[origins[i]].key != now[i].key)
            ghosts.rename(before[origins[i]], now[i]);
    return origins;
}

void takeEdit(LiveRun& run, const Journal::Edit& edit, double speed)
{
    for (const Knob& knob : run.last.type->knobs)
        if (edit.steps > 0 && edit.knobs.contains(knob.key))
            run.history.changes.add({run.journal.end().seconds, knob.label,
                                     knob.withUnit(run.last.knobs[knob.key]),
                                     knob.withUnit(edit.knobs[knob.key])},
                                    kDragSeconds * speed / 2);
    run.journal.add(edit);
    edit.applyTo(run.last);
}

void takeSample(LiveRun& run, const Progress::Sample& sample)
{
    if (sample.pointer || run.history.isEmpty())
        run.history.add(sample.moment.seconds, sample.values);
    if (sample.pointer)
        run.journal.addStep(sample.moment, *sample.pointer);
}

} // namespace

Preset Snapshot::settingsOnReturn(const Preset& present,
                                  const std::function<void(const Preset&)>& check) const
{
    const Preset& then = kept.preset;
    Preset settings = present;
    for (const Knob* knob : differingKnobs(then, present)) {
        Preset edited = then;
        edited.knobs[knob->key] = present.knobs[knob->key];
        if (knob->effect == Knob::Effect::Restart ||
            (knob->effect == Knob::Effect::Live && simulation.rules.mustRestartFor(then, edited)))
            settings.knobs[knob->key] = then.knobs[knob->key];
    }
    if (simulation.rules.mustRestartFor(then, settings))
        settings.scene = then.scene;
    try {
        check(settings);
    } catch (const Error&) {
        // Values that suited the present grid or scene may not suit the snapshot's.
        for (const Knob* knob : differingKnobs(settings, then))
            if (knob->effect == Knob::Effect::Live)
                settings.knobs[knob->key] = then.knobs[knob->key];
        settings.scene = then.scene;
    }
    return settings;
}

LiveRun LiveRun::of(const Preset& preset, bool starts, const PastRun* past, const Snapshot* snapshot)
{
    LiveRun run;
    run.last = past ? past->last() : preset;
    run.isStarting = starts;
    if (starts)
        run.start = std::make_shared<const Preset>(past ? past->start : preset);
    if (past) {
        run.journal = past->journal;
        run.history = past->history;
        run.metrics = past->metrics;
        run.folder = past->name;
        run.waiting = starts ? std::nullopt : std::optional(*past);
    }
    if (snapshot) {
        run.simulation = snapshot->simulation;
        run.steps = snapshot->kept.moment.steps;
        run.seconds = snapshot->kept.moment.seconds;
    }
    return run;
}

/// The bits of a run depend on the device and the build, and turbulence makes a difference grow.
bool LiveRun::leavesFolder()
{
    constexpr double kSame = 1e-5;
    if (folder.isEmpty() || hasLeftFolder || !simulation)
        return false;
    for (size_t i = 0; i < simulation->values.size() && !hasLeftFolder; ++i) {
        const QList<QPointF> curve = history.curve(i, Interval{seconds, seconds});
        const auto stored = std::ranges::lower_bound(curve, seconds * (1 - 1e-9), {}, &QPointF::x);
        hasLeftFolder = stored != curve.end() && stored->x() <= seconds * (1 + 1e-9) &&
                        std::abs(stored->y() - simulation->values[i]) > kSame * std::abs(stored->y());
    }
    return hasLeftFolder;
}

void Experiment::leaveGhost()
{
    if (run.start && run.journal.end().steps > 0)
        ghosts.add(run.asPast());
}

Experiment::News Experiment::take(const Progress& progress, double speed)
{
    if (!progress.status)
        return {};
    News news{.hasStarted = std::exchange(run.isStarting, false),
              .hasMoved = progress.state.steps != run.steps || progress.state.isSeeking != run.isSeeking};
    const bool hasArrived = run.isSeeking && !progress.state.isSeeking;
    run.fallback.reset();
    if (progress.branch) {
        leaveGhost();
        cutShort(run.journal, run.history, progress.branch->moment, progress.branch->edits);
        run.last = run.journal.outcomeOf(*run.start);
        run.folder.clear();
    }
    news.origins = takeMetrics(run, ghosts, progress.status->metrics);
    run.simulation = progress.status;
    static_cast<RunState&>(run) = progress.state;
    if (!run.isSeeking && (hasArrived || run.goal == run.steps || !progress.warnings.isEmpty()))
        run.goal.reset();
    for (const Journal::Edit& edit : progress.edits)
        takeEdit(run, edit, speed);
    for (const Progress::Sample& sample : progress.samples)
        takeSample(run, sample);
    if (progress.snapshot) {
        snapshot = {run.asPast(), *progress.snapshot, *progress.status};
        cutShort(snapshot->run.journal, snapshot->run.history, snapshot->kept.moment, snapshot->kept.edits);
        snapshot->run.name.clear();
    }
    if (!progress.failure.isEmpty() || !run.hasFailed)
        run.failure = progress.failure;
    news.hasEndedSnapshot = run.isTakingSnapshot && (progress.endsSnapshot || !run.failure.isEmpty());
    run.isTakingSnapshot &= !news.hasEndedSnapshot;
    return news;
}

void Experiment::markEdits(const Preset& now)
{
    const Preset before = std::exchange(marked, now);
    for (const Knob* knob : differingKnobs(before, now)) {
        const bool isPlaceInPicture =
            knob->effect == Knob::Effect::Display && knob->type == Knob::Type::Vector;
        if (knob->effect == Knob::Effect::Camera || isPlaceInPicture)
            continue;
        const QString from = toReadableText(before.knobs[knob->key]);
        const QString to = toReadableText(now.knobs[knob->key]);
        timeline.changes.add({timeline.endSeconds(), knob->key, from, to}, kDragSeconds);
        timeline.warmUp();
    }
    if (before.scene != now.scene) {
        timeline.changes.add({timeline.endSeconds(), "scene", "as it was", "edited"}, kDragSeconds);
        timeline.warmUp();
    }
}

void Experiment::markPreset(const Preset& now)
{
    const Preset before = std::exchange(marked, now);
    if (before.type && before != now && !timeline.samples().empty()) {
        const QString from = before.name + (before.name == now.name ? " (edited)" : "");
        timeline.changes.add({timeline.endSeconds(), "preset", from, now.name}, 0);
    }
}

void Experiment::markReturn(double leftSeconds, double seconds)
{
    const auto text = [](double moment) { return QString::number(moment, 'f', 3) + " s"; };
    timeline.changes.add({timeline.endSeconds(), "time", text(leftSeconds), text(seconds)}, 0);
}

} // namespace meniscus
