// What SIGINT and SIGTERM do.
#pragma once

namespace meniscus::app {

/// They end the program at once. This suits a command that has nothing to save.
void exitOnInterruption();

/// From now on they are only noted, and so a command can stop at a moment of its choosing.
void deferInterruption();
/// The same, but a program that hangs, and so never looks, still ends a few seconds after the signal.
void deferInterruptionBriefly();

bool isInterrupted();

} // namespace meniscus::app
