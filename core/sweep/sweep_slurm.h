// Runs a sweep's cases as one job array of Slurm, which does all the scheduling.
#pragma once

#include "core/sweep/sweep.h"

namespace meniscus {

/// Throws if Slurm would refuse the array. It writes nothing.
void rehearseOnSlurm(const SweepRequest& request, const QStringList& sbatchArguments, qsizetype jobs);

/// Submits the array with the user's arguments for sbatch, and follows it until every task has ended. An
/// interruption cancels it. `jobs` limits the tasks that run at once, unless it is 0.
void runOnSlurm(Sweep& sweep, const QStringList& sbatchArguments, qsizetype jobs);

} // namespace meniscus
