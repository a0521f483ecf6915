// The command line, read into the command that it names and that command's options.
#pragma once

#include "app/asked_exports.h"
#include "core/exit_code.h"
#include "core/model/preset.h"
#include "core/model/run_length.h"
#include "core/run/run_folder.h"

#include <QElapsedTimer>

namespace meniscus::app {

struct Arguments;
using Command = ExitCode (*)(const Arguments&);

struct Arguments
{
    Command command = nullptr; ///< null after --help or --version, which leave nothing to do
    QElapsedTimer sinceLaunch;
    QString program; ///< this one's file, for starting another copy of it

    std::optional<QString> preset;
    QStringList assignments;
    QString device;

    QString out;
    RunLength length;
    std::optional<double> from; ///< s, where the statistics start
    AskedExports exports;
    RunFolder::EarlierRun earlierRun = RunFolder::EarlierRun::Refuse;
    qint64 checkpointEvery = 0; ///< steps; with 0 the wall time decides

    QStringList variations;
    qsizetype jobs = 0; ///< 0 is one for each GPU, or on Slurm no limit
    bool slurm = false;
    QStringList sbatchArguments;
    bool dryRun = false;

    QString benchCase;
    bool inWindow = false;
    bool rewinds = false;
    QString simulation;
    bool json = false;
    bool markdown = false;
};

/// Throws for arguments that no command takes.
Arguments parseArguments(int argc, char** argv);

} // namespace meniscus::app
