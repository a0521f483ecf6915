#include "ui/shell/log_panel.h"

#include "ui/messages.h"

#include <QMenu>
#include <QTime>

#include <array>

namespace meniscus::ui {
namespace {

constexpr int kMaxLines = 2000;

} // namespace

LogPanel::LogPanel(const Lab& lab)
{
    setAccessibleName("Log");
    setPlaceholderText("Warnings and errors are kept here.");
    setFrameShape(QFrame::NoFrame);
    setReadOnly(true);
    setTabChangesFocus(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setMaximumBlockCount(kMaxLines);
    setUnseen(0);
    connect(new Messages(lab, this), &Messages::shown, this, &LogPanel::add);
}

void LogPanel::paintEvent(QPaintEvent* event)
{
    setUnseen(0);
    QPlainTextEdit::paintEvent(event);
}

void LogPanel::contextMenuEvent(QContextMenuEvent* event)
{
    const std::unique_ptr<QMenu> menu(createStandardContextMenu());
    menu->addAction("C&lear", this, &QPlainTextEdit::clear);
    menu->exec(event->globalPos());
}

void LogPanel::add(Lab::Severity severity, const QString& message)
{
    // Both colours read on either theme.
    static constexpr std::array kLabels{"", "<b style='color: #b87d0a'>Warning</b> ",
                                        "<b style='color: #e0503f'>Error</b> "};
    appendHtml(QString("%1&nbsp; %2%3")
                   .arg(QTime::currentTime().toString("HH:mm:ss"), kLabels.at(size_t(severity)),
                        message.toHtmlEscaped()));
    if (severity != Lab::Severity::Notice)
        setUnseen(m_unseen + 1);
}

void LogPanel::setUnseen(int count)
{
    m_unseen = count;
    setWindowTitle(count == 0 ? QString("Log") : QString("Log (%1)").arg(count));
}

} // namespace meniscus::ui
