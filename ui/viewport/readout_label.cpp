#include "ui/viewport/readout_label.h"

#include <QMouseEvent>

namespace meniscus::ui {

ReadoutLabel::ReadoutLabel(QWidget& viewport, std::function<void(ReadoutLabel&, QPointF)> ask)
    : QLabel(&viewport), m_ask(std::move(ask))
{
    constexpr int kWaitMs = 100;
    setAccessibleName("Value under the pointer");
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setAutoFillBackground(true);
    setMargin(6);
    hide();
    viewport.setMouseTracking(true);
    viewport.installEventFilter(this);
    m_wait.setSingleShot(true);
    m_wait.setInterval(kWaitMs);
    m_wait.callOnTimeout(this, [this] {
        if (m_pointer && std::exchange(m_isAsking, true))
            m_wait.start();
        else if (m_pointer)
            m_ask(*this, *m_pointer);
    });
}

void ReadoutLabel::answer(const QString& value)
{
    m_isAsking = false;
    setText(m_pointer ? value : QString());
    setVisible(!text().isEmpty());
}

void ReadoutLabel::refreshSoon()
{
    if (m_pointer && !m_wait.isActive())
        m_wait.start();
}

bool ReadoutLabel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseMove) {
        m_pointer = static_cast<QMouseEvent*>(event)->position();
        refreshSoon();
    } else if (event->type() == QEvent::Leave) {
        m_pointer.reset();
        hide();
    }
    return false;
}

} // namespace meniscus::ui
