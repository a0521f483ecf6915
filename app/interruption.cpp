#include "app/interruption.h"

#include "app/arguments.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#ifdef Q_OS_UNIX
#include <unistd.h>
#endif

namespace meniscus::app {
namespace {

// A signal handler can reach nothing but a global, and may run on one of the driver's threads.
std::atomic<bool> interrupted = false;

void handleWith(void (*handler)(int))
{
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
}

} // namespace

void exitOnInterruption()
{
    handleWith([](int /*signal*/) { std::_Exit(int(ExitCode::Interrupted)); });
}

void deferInterruption()
{
    // A second signal is no more urgent than the first: `timeout`, for one, always sends two.
    handleWith([](int /*signal*/) { interrupted = true; });
}

void deferInterruptionBriefly()
{
#ifndef Q_OS_UNIX
    deferInterruption();
#else
    std::signal(SIGALRM, [](int /*signal*/) { std::_Exit(int(ExitCode::Interrupted)); });
    handleWith([](int /*signal*/) {
        constexpr unsigned kGraceSeconds = 5;
        if (!interrupted.exchange(true))
            alarm(kGraceSeconds);
    });
#endif
}

bool isInterrupted()
{
    return interrupted;
}

} // namespace meniscus::app
