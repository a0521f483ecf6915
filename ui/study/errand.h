// Reads files on another thread, so that a large study or a slow network folder doesn't hold up the window.
#pragma once

#include <QThreadPool>

#include <functional>

namespace meniscus::ui {

class Errand : public QObject
{
public:
    /// Runs on the other thread, and returns what is then to be done on this one.
    using Work = std::function<std::function<void()>()>;

    /// While one piece of work is under way, only the newest of those that follow is kept.
    void run(Work work)
    {
        if (std::exchange(m_isBusy, true)) {
            m_next = std::move(work);
            return;
        }
        m_pool.start([this, work = std::move(work)] {
            QMetaObject::invokeMethod(this, [this, then = work()] { finish(then); }, Qt::QueuedConnection);
        });
    }

private:
    void finish(const std::function<void()>& then)
    {
        m_isBusy = false;
        if (m_next)
            run(std::exchange(m_next, {}));
        then();
    }

    bool m_isBusy = false;
    Work m_next;
    QThreadPool m_pool; ///< waits for the work when it goes
};

} // namespace meniscus::ui
