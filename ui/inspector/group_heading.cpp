#include "ui/inspector/group_heading.h"

#include "ui/theme.h"

#include <QPainter>

namespace meniscus::ui {

GroupHeading::GroupHeading(const QString& name)
{
    QFont bold = font();
    bold.setBold(true);
    setFont(bold);
    setText(name);
    setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setIconSize({14, 14});
    setAutoRaise(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    setOpen(true);
}

void GroupHeading::setOpen(bool open)
{
    if (std::exchange(m_isOpen, open) == open)
        return;
    const QString state = open ? "expanded" : "collapsed";
    setAccessibleName(text() + ", " + state);
    setIcon(themedIcon(state));
}

void GroupHeading::setNote(const QString& note)
{
    if (std::exchange(m_note, note) == note)
        return;
    setAccessibleDescription(note);
    update();
}

void GroupHeading::paintEvent(QPaintEvent* event)
{
    QToolButton::paintEvent(event);
    if (m_isOpen || m_note.isEmpty())
        return;
    QPainter painter(this);
    QFont plain = font();
    plain.setBold(false);
    painter.setFont(plain);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    const QRect room = rect().adjusted(sizeHint().width(), 0, -6, 0);
    painter.drawText(room, Qt::AlignRight | Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(m_note, Qt::ElideRight, room.width()));
}

} // namespace meniscus::ui
