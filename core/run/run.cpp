#include "core/run/run.h"

#include "core/error.h"
#include "core/model/run_length.h"
#include "core/run/run_folder.h"

#include <QDeadlineTimer>

#include <cmath>

namespace meniscus {
namespace {

using Status = RunRecord::Status;

constexpr qint64 kSaveEveryMs = 5000;
/// How long an interrupted run waits for its step to end. A step can be any number of substeps.
constexpr qint64 kGraceMs = 5000;
/// Of the wall time, for checkpoints that nobody asked for. Gigabytes on a slow disk are saved less often.
constexpr double kMostCheckpointShare = 0.05;

} // namespace

Run::Run(Simulation& simulation, const RunFolder& folder, RunRecord record, Hooks hooks)
    : m_simulation(simulation), m_folder(folder), m_record(std::move(record)), m_hooks(std::move(hooks))
{
}

void Run::resume(const Resumption& resumption)
{
    const Checkpoints checkpoints(m_folder.path());
    if (const std::optional<Checkpoint>& checkpoint = resumption.checkpoint) {
        within(m_folder.filePath(Checkpoints::kFolder),
               [&] { m_simulation.restoreState(checkpoint->state); });
        checkpoints.removeAfter(checkpoint->steps);
        m_record.steps = m_checkpointedSteps = checkpoint->steps;
        m_record.simulatedSeconds = secondsAfter(m_record.steps, m_simulation.stepSeconds());
        m_stepper.resumeAt({m_record.steps, m_record.simulatedSeconds});
        m_record.gpuBytes = checkpoint->gpuBytes;
        m_record.warnings = checkpoint->warnings;
        m_earlierWallSeconds = checkpoint->wallSeconds;
        m_nextCheckpointSeconds = m_earlierWallSeconds + m_plan.intervalSeconds;
        m_resumedTables = checkpoint->tables;
    } else {
        checkpoints.removeAll();
    }
    for (const QString& warning : resumption.warnings)
        warn(warning);
}

const RunRecord& Run::execute(const std::vector<Output>& outputs)
{
    m_sinceStart.start();
    attempt([this] { takeSteps(); });
    takeWarnings();
    if (!m_stepper.isMidStep())
        attempt([this] { m_record.stateHash = m_simulation.stateHash(); });
    for (const Output& output : outputs)
        attempt([&] {
            m_folder.requireInPlace();
            output();
        });

    // Last, so that a record which says "finished" vouches for every file.
    if (m_record.status == Status::Running)
        m_record.status = m_record.steps == m_record.plannedSteps ? Status::Finished : Status::Interrupted;
    attempt([this] { saveRecord(); });
    return m_record;
}

void Run::interrupt()
{
    if (m_record.status == Status::Running)
        m_record.status = Status::Interrupted;
}

void Run::takeSteps()
{
    saveRecord();
    RunTables tables = m_resumedTables ? RunTables(m_folder, *m_resumedTables, m_timeline)
                                       : RunTables(m_folder, m_simulation.metrics());
    if (m_resumedTables)
        report();
    else
        observe(tables);
    while (m_record.steps < m_record.plannedSteps && !m_hooks.isInterrupted()) {
        PassCosts costs;
        QElapsedTimer timer;
        timer.start();
        makeRoom(tables);
        if (!finishStep(costs))
            return;
        const double totalMs = elapsedMs(timer);
        m_folder.requireInPlace();

        m_record.steps = m_stepper.now().steps;
        m_record.simulatedSeconds = m_stepper.now().seconds;
        m_timeline.add(m_record.steps, {1, totalMs, costs});
        tables.addCosts(m_record.steps, totalMs, costs);
        observe(tables);
        considerCheckpoint(tables, false);
        if (m_sinceSaved.hasExpired(kSaveEveryMs))
            saveRecord();
    }
    considerCheckpoint(tables, true);
}

/// Without room the run fails, but its state is whole, and can go on where there is more.
void Run::makeRoom(RunTables& tables)
{
    try {
        m_simulation.makeRoom();
    } catch (const Error& error) {
        saveCheckpoint(tables, true);
        throw runFailed(error.message() + " The run has a checkpoint of its last step, for --resume.");
    }
}

bool Run::finishStep(PassCosts& costs)
{
    QDeadlineTimer grace(QDeadlineTimer::Forever);
    while (!m_stepper.advance(costs)) {
        if (grace.isForever() && m_hooks.isInterrupted())
            grace.setRemainingTime(kGraceMs);
        if (grace.hasExpired())
            return false;
    }
    return true;
}

void Run::observe(RunTables& tables)
{
    tables.addMetrics(m_record.steps, m_record.simulatedSeconds, m_simulation.measure());
    report();
}

void Run::report()
{
    m_record.gpuBytes = std::max(m_record.gpuBytes, m_hooks.gpuBytes());
    takeWarnings();
    m_hooks.progressed(m_record.steps);
}

void Run::considerCheckpoint(RunTables& tables, bool isEnd)
{
    const bool isCounted = m_plan.everySteps > 0;
    if (isEnd ? isCounted || m_record.steps < m_record.plannedSteps
              : isCounted && m_record.steps % m_plan.everySteps == 0)
        saveCheckpoint(tables, true);
    else if (!isCounted &&
             wallSeconds() >= std::max(m_plan.firstSeconds, isEnd ? 0 : m_nextCheckpointSeconds))
        saveCheckpoint(tables, false);
}

/// One that nobody asked for may fail, as on a small disk, and the run goes on.
void Run::saveCheckpoint(RunTables& tables, bool isRequired)
{
    if (std::exchange(m_checkpointedSteps, m_record.steps) == m_record.steps)
        return;
    m_hooks.flush();
    m_folder.requireInPlace();
    const double began = wallSeconds();
    try {
        Checkpoints(m_folder.path())
            .add({.steps = m_record.steps,
                  .wallSeconds = began,
                  .gpuBytes = m_record.gpuBytes,
                  .madeBy = m_record.madeBy(),
                  .warnings = m_record.warnings,
                  .tables = tables.marks(),
                  .physics = m_folder.physics(),
                  .state = m_simulation.saveState()});
    } catch (const std::exception& exception) {
        if (isRequired)
            throw;
        warn("A checkpoint was left out. " + describe(exception));
    }
    m_nextCheckpointSeconds =
        wallSeconds() + std::max(m_plan.intervalSeconds, (wallSeconds() - began) / kMostCheckpointShare);
}

double Run::wallSeconds() const
{
    return (std::round(m_earlierWallSeconds * 1000) + double(m_sinceStart.elapsed())) / 1000;
}

void Run::takeWarnings()
{
    for (const QString& warning : m_simulation.takeWarnings())
        if (m_record.warnings.size() <= kMaxWarnings)
            warn(m_record.warnings.size() < kMaxWarnings ? warning : "Further warnings are left out.");
}

void Run::warn(const QString& message)
{
    if (m_record.warnings.contains(message))
        return;
    m_record.warnings.append(message);
    m_hooks.warned(message);
}

void Run::saveRecord()
{
    m_record.wallSeconds = wallSeconds();
    m_folder.write(m_record);
    m_sinceSaved.start();
}

/// The first failure is the run's error. Later ones most likely follow from it, and are only warnings.
void Run::attempt(const std::function<void()>& work)
{
    try {
        work();
    } catch (const std::exception& exception) {
        if (std::exchange(m_record.status, Status::Failed) != Status::Failed)
            m_record.error = describe(exception);
        else if (describe(exception) != m_record.error)
            warn(describe(exception));
    }
}

} // namespace meniscus
