#include "ui/viewport/message_bar.h"

#include "ui/messages.h"
#include "ui/theme.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QToolButton>

#include <array>

namespace meniscus::ui {
namespace {

constexpr int kShownMs = 12'000;

} // namespace

MessageBar::MessageBar(Lab& lab) : m_text(new QLabel)
{
    m_text->setObjectName("message");
    m_text->setTextFormat(Qt::PlainText);
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred); // a long path must not widen it
    m_text->setWordWrap(true);
    auto* close = new QToolButton;
    close->setIcon(themedIcon("close"));
    close->setAutoRaise(true);
    close->setAccessibleName("Close the message");
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(12, 6, 6, 6);
    row->addWidget(m_text, 1);
    row->addWidget(close, 0, Qt::AlignTop);
    hide();

    m_expiry.setSingleShot(true);
    connect(&m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(new Messages(lab, this), &Messages::shown, this, &MessageBar::showMessage);
    connect(&lab, &Lab::simulationChanged, this, &QWidget::hide);
    connect(&lab, &Lab::edited, this, [this, &lab] {
        if (m_severity == Lab::Severity::Error && lab.current().run.failure.isEmpty())
            hide();
    });
}

void MessageBar::paintEvent(QPaintEvent* /*event*/)
{
    static constexpr std::array<QRgb, 3> kAccents{0x3a8fd0, 0xe0a020, 0xd9483b};
    QColor accent = kAccents.at(size_t(m_severity));
    const QRectF box = QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(accent);
    painter.setBrush(palette().base());
    painter.drawRoundedRect(box, 4, 4);
    accent.setAlphaF(0.16f);
    painter.setBrush(accent);
    painter.drawRoundedRect(box, 4, 4);
}

void MessageBar::showMessage(Lab::Severity severity, const QString& message)
{
    if (!isHidden() && m_severity == Lab::Severity::Error && severity == Lab::Severity::Warning)
        return;
    m_severity = severity;
    m_text->setText(message);
    if (severity == Lab::Severity::Error)
        m_expiry.stop();
    else
        m_expiry.start(kShownMs);
    show();
    update();
}

} // namespace meniscus::ui
