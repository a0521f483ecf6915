// Shows the Lab's latest warning or error without interrupting the work.
#pragma once

#include "core/lab/lab.h"

#include <QWidget>

class QLabel;

namespace meniscus::ui {

/// An error stays until it is closed or a change succeeds. Anything else also goes by itself.
class MessageBar : public QWidget
{
public:
    explicit MessageBar(Lab& lab);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void showMessage(Lab::Severity severity, const QString& message);

    QLabel* m_text;
    QTimer m_expiry;
    Lab::Severity m_severity = Lab::Severity::Notice;
};

} // namespace meniscus::ui
