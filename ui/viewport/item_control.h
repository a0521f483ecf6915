// Picks and moves the scene's items with the left button.
#pragma once

#include "ui/viewport/scene_overlay.h"

class QKeyEvent;
class QMouseEvent;

namespace meniscus::ui {

/// An event filter for the widget that shows the scene. A drag that starts on no item goes on to the camera.
class ItemControl : public QObject
{
public:
    ItemControl(SceneSelection& selection, SceneOverlay& overlay, QWidget& widget);

    /// It is off while a tool is in hand.
    void setEnabled(bool enabled);
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Press
    {
        QPointF pixel;
        SceneOverlay::Hit hit;
        Values item; ///< as it was then
        bool hasMoved = false;
    };

    bool press(const QMouseEvent& mouse);
    bool move(const QMouseEvent& mouse);
    bool drag(Press& start, const QMouseEvent& mouse);
    void release();
    bool pressKey(const QKeyEvent& key);
    bool isDragging() const { return m_press && m_press->hit.canGrab && m_press->hasMoved; }
    void endDrag();

    SceneSelection& m_selection;
    SceneOverlay& m_overlay;
    QWidget& m_widget;
    bool m_enabled = true;
    bool m_ownsButton = false; ///< until it is released, even if the drag has been cancelled
    std::optional<Press> m_press;
};

} // namespace meniscus::ui
