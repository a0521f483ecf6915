#include "ui/viewport/readout_label.h"

#include <QMouseEvent>

namespace meniscus::ui {

ReadoutLabel::ReadoutLabel(QWidget& viewport, std::function<QString(QPointF)> read)
    : QLabel(&viewport), m_read(std::move(read))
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
        setText(m_pointer ? m_read(*m_pointer) : QString());
        setVisible(!text().isEmpty());
    });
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
