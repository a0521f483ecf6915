// Tells the Lab where the mouse or a finger is on the simulation's picture.
#pragma once

#include <QObject>
#include <QRectF>

#include <functional>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// An event filter for the widget that shows the scene. It lets every event through.
class PointerControl : public QObject
{
public:
    /// `pictureRect` gives the picture's place in the widget's own coordinates.
    PointerControl(Lab& lab, QWidget& widget, std::function<QRectF()> pictureRect);

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Lab& m_lab;
    std::function<QRectF()> m_pictureRect;
};

} // namespace meniscus::ui
