// Hands work to another thread.
#pragma once

#include <QObject>

#include <deque>
#include <functional>
#include <mutex>

namespace meniscus {

/// Does its work in order, from the event loop of the thread that it lives in.
class Mailbox : public QObject
{
public:
    /// From any thread. On the mailbox's own, the work is done at once.
    void post(std::function<void()> work);
    /// The same, but it waits for the work, and throws what that throws.
    void call(const std::function<void()>& work);

protected:
    void customEvent(QEvent* event) override;

private:
    std::mutex m_mutex; ///< ThreadSanitizer can't see those within Qt
    std::deque<std::function<void()>> m_waiting;
};

} // namespace meniscus
