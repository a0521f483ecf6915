// The device, the simulation's headline figures, and how fast it is going.
#pragma once

#include <QElapsedTimer>
#include <QStatusBar>
#include <QTimer>

class QLabel;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class StatusBar : public QStatusBar
{
public:
    explicit StatusBar(const Lab& lab);

    void setDevice(const QString& name, bool software);
    void countFrame() { ++m_frames; }

private:
    QLabel* addField(const QString& name, const QString& widestText);
    void showProgress();
    void restartPace();
    void showPace();

    const Lab& m_lab;
    QLabel* m_device;
    QLabel* m_headline;
    QLabel* m_time;
    QLabel* m_pace;
    QTimer m_progressTimer;

    QElapsedTimer m_paceTimer; ///< since the two below were taken
    int m_frames = 0;
    double m_simulatedSeconds = 0;
};

} // namespace meniscus::ui
