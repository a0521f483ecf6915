#include "core/lab/mailbox.h"

#include <QCoreApplication>
#include <QThread>

#include <future>

namespace meniscus {

void Mailbox::post(std::function<void()> work)
{
    if (thread()->isCurrentThread()) {
        work();
        return;
    }
    const std::scoped_lock lock(m_mutex);
    m_waiting.push_back(std::move(work));
    QCoreApplication::postEvent(this, new QEvent(QEvent::User));
}

void Mailbox::call(const std::function<void()>& work)
{
    const auto task = std::make_shared<std::packaged_task<void()>>(work);
    std::future<void> outcome = task->get_future();
    post([task] { (*task)(); });
    outcome.get();
}

void Mailbox::customEvent(QEvent* /*event*/)
{
    std::unique_lock lock(m_mutex);
    const std::function<void()> work = std::move(m_waiting.front());
    m_waiting.pop_front();
    lock.unlock();
    work();
}

} // namespace meniscus
