// The window, as the command line starts it.
#pragma once

#include "gpu/module.h"

namespace meniscus::ui {

struct Start
{
    Preset preset;
    QString file;                ///< that Save writes to; if it is empty, Save asks
    bool isPlainBuiltIn = false; ///< so it may be tailored to the desktop and the device
    bool isSoftwareDevice = false;
};

/// Shows the window, playing, and returns the exit code once it is closed. The application object must exist,
/// and the adapter for windows must have been chosen.
int runWorkbench(const gpu::Modules& modules, Start start);

} // namespace meniscus::ui
