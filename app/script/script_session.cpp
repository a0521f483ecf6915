#include "app/script/script_session.h"

#include "app/run_exports.h"
#include "core/error.h"
#include "core/files.h"
#include "core/model/preset_keys.h"
#include "core/preset/named_files.h"
#include "core/text.h"

namespace meniscus::app {
namespace {

QMap<QString, QString> digestsOfFiles(const Preset& preset)
{
    QMap<QString, QString> digests;
    for (const QString& path : namedFiles(preset))
        digests[path] = digestOfFile(path);
    return digests;
}

/// The first of them that is no longer what it was, if any.
QString rewrittenAmong(const QMap<QString, QString>& digests)
{
    for (const auto& [path, digest] : digests.asKeyValueRange())
        if (digestOfFile(path) != digest)
            return path;
    return {};
}

} // namespace

std::unique_ptr<Simulation> ScriptSession::Factory::create(const Preset& preset)
{
    const std::optional<gpu::Controls>& controls = moduleOf(preset).controls;
    return controls ? controls->makeWithRoom(device(), preset, particleRoom) : DeviceFactory::create(preset);
}

ScriptSession::ScriptSession(gpu::Device& device, const gpu::Modules& modules, const Preset& preset)
    : m_factory(device, modules),
      m_runner(m_replies,
               {.progressed = [this](const Progress& progress) { take(progress); },
                .lostDevice =
                    [this] {
                        m_failure = "The device was lost. Its driver may have been reset, or it ran out of "
                                    "memory. Make a new Simulation, with a smaller size if it recurs.";
                    }})
{
    m_runner.attach(m_factory);
    start({preset}, {});
}

ScriptSession::~ScriptSession()
{
    m_photographer.reset();
    m_runner.detach();
}

void ScriptSession::take(const Progress& progress)
{
    m_now = progress.state;
    m_warnings += progress.warnings;
    if (!progress.failure.isEmpty()) {
        m_failure = progress.failure;
        m_isRefused = progress.isRefusal;
    }
    if (progress.endsSnapshot)
        m_snapshot = progress.snapshot;
    for (const Progress::Sample& sample : progress.samples)
        if (sample.pointer && progress.status)
            m_history.log.add(sample.moment, progress.status->metrics, sample.values);
}

Simulation& ScriptSession::simulation() const
{
    if (!m_failure.isEmpty())
        throw m_isRefused
            ? badInput(m_failure)
            : runFailed(m_failure + " To go on, restore a state, or set a knob to start again.");
    return *m_runner.simulation();
}

void ScriptSession::start(ScriptHistory history, const std::optional<KeptState>& kept)
{
    m_photographer.reset();
    m_failure.clear();
    m_history = std::move(history);
    m_preset = kept ? kept->preset : m_history.start;
    m_history.files = digestsOfFiles(m_preset);
    m_factory.particleRoom = m_history.givenParticles;
    m_ticket = std::make_shared<const Preset>(m_history.start);
    m_runner.start(*m_preset.type, m_ticket, {.kept = kept, .rewinds = false});
    m_runner.edit(m_preset, true);
    applyPushes();
    logPresent();
}

void ScriptSession::applyPushes()
{
    if (const std::optional<gpu::Controls>& all = module().controls)
        for (qsizetype body = 0; body < m_preset.scene.value("bodies").size(); ++body) {
            const QList<double> load = m_history.pushes.value(body, QList<double>(6));
            all->push(simulation(), body, {load[0], load[1], load[2]}, {load[3], load[4], load[5]});
        }
}

void ScriptSession::logPresent()
{
    m_history.log.add({m_now.steps, m_now.seconds}, simulation().metrics(), simulation().measure());
    ++m_logEdition;
}

void ScriptSession::step()
{
    const qint64 before = m_now.steps;
    m_runner.step();
    while (m_failure.isEmpty() && m_now.steps == before)
        m_runner.turn(0);
    simulation();
}

void ScriptSession::set(const QStringList& assignments)
{
    Preset after = m_preset;
    bool namesFile = false;
    for (const QString& assignment : assignments) {
        applyAssignment(after, assignment);
        namesFile |= findKey(after, splitAssignment(after, assignment).first).type == Knob::Type::File;
    }
    const QMap<QString, QString> files =
        namesFile ? within("--set", [&] { return digestsOfFiles(after); }) : m_history.files;
    const bool rereads = std::ranges::any_of(files.keys(), [&](const QString& path) {
        return m_history.files.value(path, files[path]) != files[path];
    });
    if (after == m_preset && !rereads)
        return;
    within("--set", [&] {
        after.type->check(after);
        m_factory.check(after);
    });
    const auto hasEffect = [&](Knob::Effect effect) {
        return std::ranges::count(differingKnobs(m_preset, after), effect, &Knob::effect) > 0;
    };
    const bool isPhysical = hasEffect(Knob::Effect::Live) || after.scene != m_preset.scene;
    // Before the first step there is nothing to lose, and the run stays the one that its preset describes.
    const bool isUntouched = m_now.steps == 0 && m_history.givenParticles < 0;
    const bool canGoOn = !isUntouched && m_failure.isEmpty();
    if (!rereads && !hasEffect(Knob::Effect::Restart) &&
        (!isPhysical || (canGoOn && !simulation().editRules().mustRestartFor(m_preset, after)))) {
        m_runner.edit(after, true);
        m_preset = after;
        m_history.files = files;
        simulation();
        return;
    }
    // Only making a simulation finds some faults of a scene, such as bodies that overlap.
    const std::optional<ScriptState> before = m_failure.isEmpty() ? std::optional(save()) : std::nullopt;
    try {
        start({.start = after, .pushes = isUntouched ? m_history.pushes : decltype(m_history.pushes)()}, {});
    } catch (const Error&) {
        if (before)
            start(before->history, before->kept);
        throw;
    }
    if (!isUntouched)
        m_warnings.append(assignments.join(", ") + " has restarted the simulation from its scene, at 0 s.");
}

const gpu::Controls& ScriptSession::controls(const char* lack) const
{
    const std::optional<gpu::Controls>& all = module().controls;
    if (!all)
        throw badInput(
            QString("the simulation \"%1\" has no %2. Only the tank has.").arg(m_preset.type->key, lack));
    return *all;
}

void ScriptSession::replaceWater(const gpu::GivenWater& water)
{
    const auto& replace = controls("particles in space").replaceWater;
    const bool hadRoom = replace(simulation(), water);
    const qint64 most = std::max<qint64>(m_history.givenParticles, std::ssize(water.positions));
    if (!hadRoom) {
        const ScriptState before = save();
        ScriptHistory roomier = before.history;
        roomier.givenParticles = most;
        try {
            start(roomier, before.kept);
        } catch (const Error&) {
            start(before.history, before.kept);
            throw;
        }
        replace(simulation(), water);
    }
    m_history.givenParticles = most;
    logPresent();
}

void ScriptSession::push(const QString& body, const QList<double>& load)
{
    const auto& push = controls("bodies").push;
    QStringList names;
    for (const Values& item : m_preset.scene.value("bodies"))
        names.append(std::get<QString>(item.value("name")));
    if (!names.contains(body))
        throw badInput(
            QString("there is no body \"%1\". %2")
                .arg(body, names.isEmpty() ? "Add one to scene.bodies." : suggestion(body, names)));
    push(simulation(), names.indexOf(body), {load[0], load[1], load[2]}, {load[3], load[4], load[5]});
    m_history.pushes[names.indexOf(body)] = load;
}

ScriptState ScriptSession::save()
{
    simulation();
    m_runner.takeSnapshot();
    std::optional<KeptState> kept = std::exchange(m_snapshot, {});
    if (!kept)
        throw runFailed(m_failure.isEmpty() ? takeWarnings().join(' ') : m_failure);
    kept->edits = 0;
    return {m_history, *kept};
}

void ScriptSession::restore(const ScriptState& state)
{
    const Preset& origin = state.history.start;
    if (origin.type != m_preset.type)
        throw badInput(
            QString(
                "The state is of the simulation \"%1\", and this is \"%2\". Restore it into one of its kind.")
                .arg(origin.type->key, m_preset.type->key));
    if (!m_failure.isEmpty() || origin != m_history.start || state.history.files != m_history.files ||
        state.history.givenParticles > m_history.givenParticles) {
        if (const QString path = rewrittenAmong(state.history.files); !path.isEmpty())
            throw badInput(path + ": has changed since the state was saved. Put the earlier file back.");
        m_factory.check(origin);
        return start(state.history, state.kept);
    }
    m_runner.restore(state.kept);
    m_history = state.history;
    m_preset = state.kept.preset;
    ++m_logEdition;
    applyPushes();
    simulation();
}

QImage ScriptSession::picture(QSize size)
{
    if (!m_photographer || m_pictureSize != size)
        m_photographer =
            std::make_unique<gpu::Photographer>(m_factory.device(), m_factory, simulation(), size);
    m_pictureSize = size;
    return m_photographer->take(m_preset,
                                {.pixelRatio = RunExports::kUsualPixelRatio, .seconds = m_now.seconds},
                                ExportOptions::kUsualSize);
}

} // namespace meniscus::app
