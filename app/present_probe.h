// Finds out whether a GPU can present to the display. A driver that can't may crash, so a child tries.
#pragma once

#include "app/arguments.h"

namespace meniscus::app {

/// The hidden command that the child runs.
inline constexpr auto kPresentProbeCommand = "probe-presenting";

/// `program` starts another copy of this one, and `device` is as --device takes it.
bool canPresent(const QString& program, const QString& device);

ExitCode presentProbeCommand(const Arguments& arguments);

} // namespace meniscus::app
