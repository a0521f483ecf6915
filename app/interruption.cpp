#include "app/interruption.h"

#include "app/arguments.h"

#include <atomic>
#include <csignal>
#include <cstdlib>

#include <sys/prctl.h>
#include <unistd.h>

namespace meniscus::app {
namespace {

// A signal handler can reach nothing but a global, and may run on one of the driver's threads.
std::atomic<int> firstSignal = 0;

/// Returns whether it is the first.
bool note(int signal)
{
    int none = 0;
    return firstSignal.compare_exchange_strong(none, signal);
}

void handleWith(void (*handler)(int))
{
    std::signal(SIGINT, handler);
    std::signal(SIGTERM, handler);
    struct sigaction hangUp{};
    if (sigaction(SIGHUP, nullptr, &hangUp) == 0 && hangUp.sa_handler != SIG_IGN) // as it is under nohup
        std::signal(SIGHUP, handler);
}

} // namespace

void exitOnInterruption()
{
    handleWith([](int /*signal*/) { std::_Exit(int(ExitCode::Interrupted)); });
}

void followParentIfAsked()
{
    constexpr auto kAsked = "MENISCUS_END_WITH_PARENT";
    if (qEnvironmentVariableIsSet(kAsked))
        prctl(PR_SET_PDEATHSIG, SIGTERM);
    qunsetenv(kAsked);
}

void deferInterruption()
{
    // A second signal is no more urgent than the first: `timeout`, for one, always sends two.
    handleWith([](int signal) { note(signal); });
}

void deferInterruptionBriefly()
{
    std::signal(SIGALRM, [](int /*signal*/) { std::_Exit(int(ExitCode::Interrupted)); });
    handleWith([](int signal) {
        constexpr unsigned kGraceSeconds = 5;
        if (note(signal))
            alarm(kGraceSeconds);
    });
}

bool isInterrupted()
{
    return firstSignal != 0;
}

bool hasHungUp()
{
    return firstSignal == SIGHUP;
}

} // namespace meniscus::app
