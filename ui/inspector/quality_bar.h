// A button for each quality level of the current simulation.
#pragma once

#include "core/model/knob.h"

#include <QWidget>

class QToolButton;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class QualityBar : public QWidget
{
    Q_OBJECT

public:
    explicit QualityBar(Lab& lab);

signals:
    /// The knobs of the level that the pointer or the focus has come to; none when it has left.
    void previewed(const meniscus::Values& values);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void showLevels();
    Values knobsOf(qsizetype level) const;

    Lab& m_lab;
    QList<QToolButton*> m_buttons;
};

} // namespace meniscus::ui
