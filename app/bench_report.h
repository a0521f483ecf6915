// The results of a benchmark case, for people and for scripts.
#pragma once

#include "gpu/module.h"
#include "ui/window_bench.h"

namespace meniscus::app {

struct BenchReport
{
    QString caseName;
    QString device;
    double launchSeconds = 0; ///< from the launch of the program to the start of the case
    std::vector<gpu::BenchResult> results;

    /// A list with an object for each path.
    QString asJson() const;
    /// A column for each path.
    QString asTable() const;
};

struct WindowReport
{
    QString caseName;
    QString device;
    QString screen;
    ui::WindowTimes times;

    QString asJson() const;
    QString asTable() const;
};

} // namespace meniscus::app
