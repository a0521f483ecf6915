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

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Lab& m_lab;
    QPointF m_last;
};

/// Puts the camera back where the preset has it.
void resetCamera(Lab& lab);

} // namespace meniscus::ui
