// The choice of simulation, then play, pause, step, reset, snapshots, speed and recording.
#pragma once

#include <QToolBar>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class TransportBar : public QToolBar
{
public:
    explicit TransportBar(Lab& lab);

    /// For a menu to show too.
    const QList<QAction*>& commands() const { return m_commands; }

private:
    QAction* addCommand(const QString& icon, const QString& text, const QKeySequence& key);
    void addPlay(Lab& lab);
    void addSnapshots(Lab& lab);
    void addSpeed(Lab& lab);
    void addRecording(Lab& lab);

    QList<QAction*> m_commands;
};

} // namespace meniscus::ui
