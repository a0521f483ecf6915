// Steps a simulation to the end of a run, and keeps the run's folder up to date with it.
#pragma once

#include "core/model/stepper.h"
#include "core/profile/timeline.h"
#include "core/run/resumption.h"
#include "core/run/run_record.h"

namespace meniscus {

class RunFolder;

/// When a run saves its state. An interruption always does.
struct CheckpointPlan
{
    /// At each multiple, and at the end. With 0 the wall time decides.
    qint64 everySteps = 0;
    /// Once a run has lasted this long it saves its state, again after each interval, and at its end.
    double firstSeconds = 60;
    double intervalSeconds = 180;
};

class Run
{
public:
    /// A run that goes wrong at every step must not fill the terminal and run.json.
    static constexpr qsizetype kMaxWarnings = 100;

    /// How a run reaches the program around it.
    struct Hooks
    {
        std::function<bool()> isInterrupted;
        std::function<qint64()> gpuBytes;
        std::function<void(qint64 steps)> progressed;
        std::function<void(const QString&)> warned;
        /// Waits for the files of the steps so far, which a checkpoint vouches for.
        std::function<void()> flush = [] {};
    };

    /// Writes a file once the steps are over.
    using Output = std::function<void()>;

    /// `record` names the device and plans the steps. The simulation and the folder must outlive the run.
    Run(Simulation& simulation, const RunFolder& folder, RunRecord record, Hooks hooks);

    void planCheckpoints(const CheckpointPlan& plan) { m_plan = plan; }

    /// Goes on from where the folder's earlier run can, and removes the checkpoints after that.
    void resume(const Resumption& resumption);

    /// Takes the steps, then writes the outputs, however the steps ended. It does not throw: the record says
    /// what happened.
    const RunRecord& execute(const std::vector<Output>& outputs);

    /// For an output that an interruption has cut short, so that the run is not taken to have finished.
    void interrupt();

    const RunRecord& record() const { return m_record; }
    const Timeline& timeline() const { return m_timeline; }

private:
    void takeSteps();
    void makeRoom(RunTables& tables);
    bool finishStep(PassCosts& costs);
    void observe(RunTables& tables);
    void report();
    void considerCheckpoint(RunTables& tables, bool isEnd);
    void saveCheckpoint(RunTables& tables, bool isRequired);
    double wallSeconds() const;
    void takeWarnings();
    void warn(const QString& message);
    void saveRecord();
    void attempt(const std::function<void()>& work);

    Simulation& m_simulation;
    Stepper m_stepper{m_simulation};
    const RunFolder& m_folder;
    RunRecord m_record;
    Hooks m_hooks;
    Timeline m_timeline;
    QElapsedTimer m_sinceStart;
    QElapsedTimer m_sinceSaved;
    CheckpointPlan m_plan;
    double m_nextCheckpointSeconds = 0; ///< of wall time
    qint64 m_checkpointedSteps = -1;
    std::optional<RunTables::Marks> m_resumedTables;
    double m_earlierWallSeconds = 0;
};

} // namespace meniscus
