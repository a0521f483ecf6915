// Tells the Lab where the mouse or a finger is on the simulation's picture.
#pragma once

#include "ui/viewport/scene_projection.h"

#include <QObject>
#include <QRectF>

#include <functional>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// An event filter for the widget that shows the scene. It keeps only the strokes of a tool to itself.
class PointerControl : public QObject
{
public:
    /// `pictureRect` gives the picture's place in the widget's own coordinates.
    PointerControl(Lab& lab, QWidget& widget, std::function<QRectF()> pictureRect,
                   ProjectionSource projection = {});

    /// What the left button does from now on. Empty is nothing.
    void setTool(const QString& key);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Lab& m_lab;
    std::function<QRectF()> m_pictureRect;
    ProjectionSource m_projection;
    QString m_tool;
    bool m_usingTool = false;
};

} // namespace meniscus::ui
