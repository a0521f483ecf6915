// Times the real window while a preset plays.
#pragma once

#include "gpu/module.h"
#include "ui/viewport/hardware.h"

namespace meniscus::ui {

struct WindowTimes
{
    QSize viewport;                     ///< in pixels
    double firstPictureSeconds = 0;     ///< from showing the window to the first new state
    double longestAbsenceAtStartMs = 0; ///< of the event loop, from when the window is up until then
    double longestAbsenceMs = 0;        ///< the same while it plays
    double statesPerSecond = 0;
    double realTimeRatio = 0;          ///< simulated time over real time
    std::vector<double> rewindSeconds; ///< from asking for a moment until its picture shows, rising
};

/// Shows the window, and closes it again. With `rewinds`, it plays on to 10 s, and then goes to moments all
/// over those. Throws if the simulation fails.
WindowTimes timeWindow(const gpu::Modules& modules, const Preset& preset, const Hardware& hardware,
                       bool rewinds);

} // namespace meniscus::ui
