// The slider that goes to any moment of the current run.
#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class NoteLabel;

/// Its actions() are for a menu to show too.
class TimeBar : public QWidget
{
public:
    explicit TimeBar(Lab& lab);

private:
    void goToStep(qint64 steps);
    void follow();
    QString note() const;

    Lab& m_lab;
    QAction* m_back;
    QAction* m_latest;
    QSlider* m_slider;
    QLabel* m_time;
    NoteLabel* m_note;
};

} // namespace meniscus::ui
