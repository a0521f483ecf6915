// Measures how much of the GUI thread the charts take, if the log category meniscus.charts is on.
#pragma once

#include <QElapsedTimer>
#include <QMap>
#include <QObject>

namespace meniscus::ui {

class ThreadShare : public QObject
{
public:
    ThreadShare() { m_period.start(); }

    /// Counts the widget's painting.
    void watch(QWidget& widget);
    void add(double ms);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QElapsedTimer m_period;
    double m_busyMs = 0;
    QMap<QString, int> m_paintings;
    bool m_isPainting = false;
};

} // namespace meniscus::ui
