// The commands, each in a file of its own. They report a failure by throwing an Error.
#pragma once

#include "app/arguments.h"

namespace meniscus::app {

ExitCode workbenchCommand(const Arguments& arguments);
ExitCode runCommand(const Arguments& arguments);
ExitCode sweepCommand(const Arguments& arguments);
ExitCode benchCommand(const Arguments& arguments);
ExitCode presetsCommand(const Arguments& arguments);
ExitCode knobsCommand(const Arguments& arguments);
ExitCode devicesCommand(const Arguments& arguments);
/// For the Python package, which starts it.
ExitCode serveCommand(const Arguments& arguments);

QStringList benchCaseNames();

} // namespace meniscus::app
