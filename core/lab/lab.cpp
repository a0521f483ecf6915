// Which document the Lab has, and which run. Its edits, its clock and the Runner's reports have files of
// their own.
#include "core/lab/lab.h"

#include "core/error.h"

#include <QPointer>

namespace meniscus {
namespace {

/// A device that is lost again within this time is taken to be brought down by the settings.
constexpr int kRepeatedLossMs = 30'000;

} // namespace

Lab::Lab(SimulationTypes types, const Preset& start, RunnerThread::Place place)
    : m_documents(std::move(types), start),
      m_current(&m_experiments[start.type]),
      m_runner(place, {.progressed = [this](const Progress& progress) { take(progress); },
                       // Later, as the Runner may be within a turn on this very thread.
                       .lostDevice = [this] { QTimer::singleShot(0, this, &Lab::deviceLost); }})
{
    m_current->marked = preset();
    connect(this, &Lab::knobsChanged, this, [this] { m_current->markEdits(preset()); });
    connect(this, &Lab::sceneChanged, this, [this] { m_current->markEdits(preset()); });
    connect(this, &Lab::presetReplaced, this, [this] { m_current->markPreset(preset()); });
    connect(this, &Lab::saved, this, [this] { m_current->marked.name = preset().name; });
}

const SimulationStatus* Lab::simulation() const
{
    const std::optional<SimulationStatus>& status = m_current->run.simulation;
    return status ? &*status : nullptr;
}

QString Lab::activity() const
{
    const LiveRun& run = m_current->run;
    if (run.isStarting)
        return run.simulation ? "Returning to the snapshot…" : "Starting the simulation…";
    return run.isTakingSnapshot ? "Taking a snapshot…" : "";
}

void Lab::attach(SimulationFactory& factory)
{
    m_factory = &factory;
    m_runner.post([&factory](Runner& runner) { runner.attach(factory); });
    if (!attempt([&] { start(document(), m_current->isHeld); }) || !m_sinceLoss.isValid())
        return;
    report(Severity::Warning, m_current->isHeld
                                  ? "The graphics device was lost again, so the simulation waits. Choose a "
                                    "smaller size, then press Play."
                                  : "The graphics device was reset, so the simulation has started again. "
                                    "Your settings, your undo steps and the profiler's history are kept.");
}

void Lab::detach()
{
    if (!std::exchange(m_factory, nullptr))
        return;
    m_current->isHeld |= m_sinceLoss.isValid() && !m_sinceLoss.hasExpired(kRepeatedLossMs);
    m_sinceLoss.start();
    for (auto& [type, experiment] : m_experiments) {
        experiment.leaveGhost();
        experiment.run = {};
    }
    m_runner.call(&Runner::detach);
    settle();
}

void Lab::visit(QObject& context, std::function<Reply(Runner&)> work)
{
    m_runner.post([this, context = QPointer(&context), work = std::move(work)](Runner& runner) {
        try {
            if (Reply reply = work(runner))
                runner.reply([context, reply = std::move(reply)] {
                    if (context)
                        reply();
                });
        } catch (const std::exception& exception) {
            runner.reply([this, message = describe(exception)] { report(Severity::Error, message); });
        }
    });
}

bool Lab::select(const SimulationType& type)
{
    if (&type == preset().type)
        return true;
    setDragging(false);
    return attempt([&] {
        const Document document = m_documents.toOpen(type);
        if (Experiment& experiment = m_experiments[&type]; experiment.run.start) {
            m_documents.put(document);
            m_current = &experiment;
            settle();
            m_runner.post([&type](Runner& runner) { runner.select(type); });
        } else {
            start(document, experiment.isHeld);
        }
        emit presetReplaced();
    });
}

bool Lab::load(const Preset& preset, const QString& source)
{
    return attempt([&] { loadWith(preset, source, nullptr); });
}

bool Lab::open(const PastRun& run)
{
    setPlaying(false);
    return attempt([&] { loadWith(run.last(), {}, &run); });
}

void Lab::loadWith(const Preset& preset, const QString& source, const PastRun* past)
{
    setDragging(false);
    const Document replaced = documentOf(*preset.type) ? *documentOf(*preset.type) : Document();
    const SimulationType* shown = this->preset().type;
    within(source.isEmpty() ? preset.name : source, [&] { start({preset, preset, source}, false, past); });
    emit loaded(replaced, shown);
    emit presetReplaced();
}

bool Lab::restore(const Document& document)
{
    return putBack(document, m_experiments[document.preset.type].isHeld);
}

bool Lab::putBack(const Document& document, bool held)
{
    setDragging(false);
    return attempt([&] {
        start(document, held);
        emit presetReplaced();
    });
}

bool Lab::save(const QString& path, const QString& name, const std::optional<QString>& description)
{
    return attempt([&] {
        m_documents.save(path, name, description.value_or(preset().description));
        m_current->run.fallback.reset(); // what is on the disk now stays, even if it turns out not to start
        emit saved();
    });
}

void Lab::followFile(const QString& from, const QString& to, const Preset& preset)
{
    emit fileMoved(from, to, preset);
    if (m_documents.followFile(from, to, preset))
        emit saved();
}

bool Lab::reset()
{
    return attempt([&] { start(document(), false); });
}

bool Lab::attempt(const std::function<void()>& action)
{
    try {
        action();
        return true;
    } catch (const std::exception& exception) {
        report(Severity::Error, describe(exception));
    }
    return false;
}

void Lab::check(const Preset& preset) const
{
    if (m_factory)
        m_factory->check(preset);
    else if (preset.type->check)
        preset.type->check(preset);
}

/// Makes the document current, and has it run unless it is `held`: anew, or as a past run did, and then
/// perhaps from a snapshot of that.
void Lab::start(const Document& document, bool held, const PastRun* past, const Snapshot* snapshot)
{
    check(document.preset);
    const SimulationType& type = *document.preset.type;
    Experiment& experiment = m_experiments[&type];
    const Document* replaced = documentOf(type);
    if (const auto& waiting = experiment.run.waiting; !past && waiting && waiting->last() == document.preset)
        past = &*waiting;
    LiveRun run = LiveRun::of(document.preset, m_factory && !held, past, snapshot);
    const Beginning beginning{snapshot ? std::optional(snapshot->kept) : std::nullopt, run.journal};
    if (experiment.run.isStarting)
        run.fallback = experiment.run.fallback;
    else if (experiment.run.start)
        run.fallback = *replaced;
    experiment.leaveGhost();
    if (replaced && !replaced->isOfSamePreset(document))
        experiment.snapshot.reset();
    if (replaced && replaced->preset.name != document.preset.name)
        experiment.ghosts = {};
    experiment.timeline.warmUp();
    experiment.run = std::move(run);
    experiment.isHeld = held;
    m_documents.put(document);
    m_current = &experiment;
    settle();
    m_runner.post([&type, ticket = RunTicket(experiment.run.start), beginning](Runner& runner) {
        runner.start(type, ticket, beginning);
    });
}

/// Follows every change of run.
void Lab::settle()
{
    m_frame = {};
    if (std::exchange(m_recorder, {})) {
        m_runner.post([](Runner& runner) { runner.setWakeful(false); });
        emit recordingChanged(false);
    }
    if (!m_current->run.failure.isEmpty() || needsStart())
        setPlaying(false);
    followSleep();
    emit simulationChanged();
    emit activityChanged();
}

} // namespace meniscus
