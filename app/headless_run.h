// Runs a preset without a window, into a run folder.
#pragma once

#include "app/chosen_preset.h"
#include "core/run/run_folder.h"

namespace meniscus::app {

struct RunPlan
{
    QString device;
    RunLength length;
    /// Gives the folder's path. It is asked only once the run is sure to start.
    std::function<QString()> folder;
    RunFolder::EarlierRun earlierRun;
    ExportOptions exports{};
    qint64 checkpointEvery = 0;
    double from = 0; ///< s, where the statistics start
};

/// Throws if the run can't start. Once it has, it keeps what it has computed however it ends.
ExitCode runHeadless(const ChosenPreset& chosen, const RunPlan& plan);

} // namespace meniscus::app
