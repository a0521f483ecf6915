// The window, as the command line starts it.
#pragma once

#include "core/lab/past_run.h"
#include "gpu/module.h"
#include "ui/viewport/hardware.h"

namespace meniscus::ui {

struct Start
{
    Preset preset;
    QString file;               ///< that Save writes to; if it is empty, Save asks
    std::optional<PastRun> run; ///< whose preset it is
    bool yieldsToLastWork = false;
    bool isPlainBuiltIn = false; ///< so it may be tailored to the desktop and the device
    bool isSoftwareDevice = false;
    QString deviceUuid;
    Hardware hardware;
    std::function<bool()> isInterrupted; ///< by a signal
};

/// Shows the window, and returns whether it was the user who closed it. The application object must exist.
bool runWorkbench(const gpu::Modules& modules, Start start);

/// For a user who has no terminal to read the reason in.
void showFailureToStart(const QString& reason);

} // namespace meniscus::ui
