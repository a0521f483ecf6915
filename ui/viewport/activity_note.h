// Says what the viewport is waiting for, once that has lasted long enough to be noticed.
#pragma once

#include <QFrame>
#include <QTimer>

class QLabel;

namespace meniscus::ui {

class ActivityNote : public QFrame
{
public:
    ActivityNote();

    /// Empty hides it.
    void setActivity(const QString& activity);

private:
    QLabel* m_text;
    QTimer m_untilShown;
};

} // namespace meniscus::ui
