#include "ui/profiler/thread_share.h"

#include "core/profile/pass_costs.h"

#include <QCoreApplication>
#include <QLoggingCategory>
#include <QWidget>

namespace meniscus::ui {
namespace {

Q_LOGGING_CATEGORY(chartLog, "meniscus.charts", QtWarningMsg)

constexpr double kPeriodMs = 5000;

} // namespace

void ThreadShare::watch(QWidget& widget)
{
    if (chartLog().isInfoEnabled())
        widget.installEventFilter(this);
}

void ThreadShare::add(double ms)
{
    m_busyMs += ms;
    const double periodMs = elapsedMs(m_period);
    if (periodMs < kPeriodMs)
        return;
    QString text = QString("%1% of the GUI thread").arg(100 * m_busyMs / periodMs, 0, 'f', 1);
    for (const auto& [name, count] : m_paintings.asKeyValueRange())
        text += QString("; %1 %2/s").arg(name).arg(count * 1000 / periodMs, 0, 'f', 1);
    qCInfo(chartLog).noquote() << text;
    m_busyMs = 0;
    m_paintings.clear();
    m_period.start();
}

bool ThreadShare::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() != QEvent::Paint || m_isPainting)
        return false;
    QElapsedTimer timer;
    timer.start();
    m_isPainting = true;
    QCoreApplication::sendEvent(watched, event);
    m_isPainting = false;
    ++m_paintings[watched->property("accessibleName").toString()];
    add(elapsedMs(timer));
    return true;
}

} // namespace meniscus::ui
