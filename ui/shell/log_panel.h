// Everything that the Lab has reported, with the time of day.
#pragma once

#include "core/lab/lab.h"

#include <QPlainTextEdit>

namespace meniscus::ui {

/// Its window title counts the warnings and errors that came while it could not be seen.
class LogPanel : public QPlainTextEdit
{
public:
    explicit LogPanel(const Lab& lab);

    QSize sizeHint() const override { return {400, 120}; }

protected:
    void paintEvent(QPaintEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void add(Lab::Severity severity, const QString& message);
    void setUnseen(int count);

    int m_unseen = 0;
};

} // namespace meniscus::ui
