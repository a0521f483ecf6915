// The sweep that a command line asks for, and the checks that its cases pass before any starts.
#pragma once

#include "app/arguments.h"
#include "core/sweep/sweep_folder.h"

namespace meniscus::app {

class Application;

/// Throws if any case is wrong in a way that needs no device to tell.
SweepRequest sweepRequest(const Arguments& arguments);

/// Throws if the simulation can't give the exports. Without a device to try them on, it lets them pass.
void checkExports(const Application& application, const Arguments& arguments, const SweepRequest& request);

/// This machine's devices that the cases are to run on, as values for --device. It says which they are, and
/// throws if a case doesn't fit one.
QStringList devicesFor(const Application& application, const Arguments& arguments,
                       const SweepRequest& request);

} // namespace meniscus::app
