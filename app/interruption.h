// What SIGINT, SIGTERM and SIGHUP do. A SIGHUP that was ignored at the start stays so.
#pragma once

namespace meniscus::app {

/// They end the program at once. This suits a command that has nothing to save.
void exitOnInterruption();

/// If the program that started this one has set MENISCUS_END_WITH_PARENT, its end counts as SIGTERM.
void followParentIfAsked();

/// From now on they are only noted, and so a command can stop at a moment of its choosing.
void deferInterruption();
/// The same, but a program that hangs, and so never looks, still ends a few seconds after the signal.
void deferInterruptionBriefly();

bool isInterrupted();
/// Whether it was by SIGHUP, as when the terminal has gone.
bool hasHungUp();

} // namespace meniscus::app
