#include "core/lab/runner_thread.h"

namespace meniscus {

RunnerThread::RunnerThread(Place place, Runner::Listener listener)
{
    if (place == Place::OwnThread) {
        m_thread.setObjectName("Runner");
        m_commands.moveToThread(&m_thread);
        m_thread.start();
    }
    m_commands.call([&] { m_runner = std::make_unique<Runner>(m_replies, std::move(listener)); });
}

RunnerThread::~RunnerThread()
{
    m_commands.call([this] { m_runner.reset(); }); // its timers belong to that thread
    m_thread.quit();
    m_thread.wait();
}

void RunnerThread::post(std::function<void(Runner&)> command)
{
    m_commands.post([this, command = std::move(command)] { command(*m_runner); });
}

void RunnerThread::call(const std::function<void(Runner&)>& command)
{
    m_commands.call([&] { command(*m_runner); });
}

} // namespace meniscus
