// A Runner on a thread of its own.
#pragma once

#include "core/lab/runner.h"

#include <QThread>

namespace meniscus {

class RunnerThread
{
public:
    enum class Place {
        OwnThread,
        /// For a caller that turns the clock itself. Every command is done before post() returns.
        CallersThread
    };

    /// The listener is called on this thread.
    RunnerThread(Place place, Runner::Listener listener);
    ~RunnerThread();
    Q_DISABLE_COPY_MOVE(RunnerThread)

    /// Commands are done in order, between two pieces of a step.
    void post(std::function<void(Runner&)> command);
    /// Waits for the command, and throws what that throws.
    void call(const std::function<void(Runner&)>& command);

private:
    Mailbox m_replies;
    QThread m_thread;
    Mailbox m_commands;
    std::unique_ptr<Runner> m_runner;
};

} // namespace meniscus
