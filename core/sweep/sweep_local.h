// Runs a sweep's cases on this machine, each as a process of its own.
#pragma once

#include "core/sweep/sweep.h"

namespace meniscus {

/// Keeps up to `jobs` cases running, each on the least busy of `devices`, which are values for --device.
/// Returns when all have ended. An interruption stops those that run, and starts no more.
void runLocally(Sweep& sweep, const QStringList& devices, qsizetype jobs);

} // namespace meniscus
