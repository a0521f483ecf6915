// Turns drags and the wheel into edits of the camera's knobs, where the simulation has any.
#pragma once

#include <QObject>
#include <QPointF>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// An event filter for the widget that shows the scene.
class OrbitControl : public QObject
{
public:
    OrbitControl(Lab& lab, QObject* parent) : QObject(parent), m_lab(lab) {}

    /// While a tool has the left button, the right one orbits.
    void setToolInHand(bool inHand) { m_orbitButton = inHand ? Qt::RightButton : Qt::LeftButton; }

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Lab& m_lab;
    QPointF m_last;
    Qt::MouseButton m_orbitButton = Qt::LeftButton;
};

/// Puts the camera back where the preset has it.
void resetCamera(Lab& lab);

} // namespace meniscus::ui
