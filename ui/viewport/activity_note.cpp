#include "ui/viewport/activity_note.h"

#include <QLabel>
#include <QProgressBar>
#include <QVBoxLayout>

namespace meniscus::ui {

ActivityNote::ActivityNote() : m_text(new QLabel)
{
    setFrameShape(StyledPanel);
    setAutoFillBackground(true);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    m_text->setObjectName("activity");
    m_text->setAlignment(Qt::AlignCenter);
    auto* bar = new QProgressBar;
    bar->setAccessibleName("Progress");
    bar->setRange(0, 0);
    bar->setTextVisible(false);
    bar->setFixedSize(fontMetrics().averageCharWidth() * 36, fontMetrics().height() / 2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(16, 12, 16, 14);
    column->addWidget(m_text);
    column->addWidget(bar);
    hide();
    m_untilShown.setSingleShot(true);
    m_untilShown.callOnTimeout(this, &QWidget::show);
}

void ActivityNote::setActivity(const QString& activity)
{
    constexpr int kUnnoticedMs = 250;
    m_text->setText(activity);
    if (activity.isEmpty()) {
        m_untilShown.stop();
        hide();
    } else if (isHidden() && !m_untilShown.isActive()) {
        m_untilShown.start(kUnnoticedMs);
    }
}

} // namespace meniscus::ui
