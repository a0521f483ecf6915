// The window, as the command line starts it.
#pragma once

#include "gpu/module.h"

namespace meniscus::ui {

/// Shows the window, playing `start`, and returns the exit code once it is closed. The application object
/// must exist, and the adapter for windows must have been chosen. Save writes to `file`, or asks if it is
/// empty.
int runWorkbench(const gpu::Modules& modules, const Preset& start, const QString& file);

} // namespace meniscus::ui
