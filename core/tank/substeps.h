// Cuts a step into substeps that are short enough to be stable.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

/// A step that needs more than this has diverged, or is absurdly long.
constexpr int kMaxSubsteps = 4096;

/// The speed that time.max_cfl holds for, from that of the fastest particle and that of the liquid's cells.
double paceOf(double topSpeed, double bulkSpeed);

/// How many equal substeps the rest of a step takes, at least 1. Throws if the speed says that the run has
/// diverged.
int countSubsteps(const Setup& setup, double seconds, double secondsLeft, double topSpeed);

/// Says so if the steps are too far apart to show the fastest forcing.
QStringList stepWarnings(const Setup& setup);

/// About the speed of a long wave in a tank that is a third full, in m/s. What the user's hand moves goes no
/// faster.
double gentleSpeed(const Settings& settings);

} // namespace meniscus::tank
