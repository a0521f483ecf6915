// Picks, moves, turns and resizes the scene's items with the left button.
#pragma once

#include "ui/viewport/scene_overlay.h"

class QKeyEvent;
class QMouseEvent;

namespace meniscus::ui {

class SceneCommands;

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
        bool adds = false;      ///< to the selection, as Ctrl was down
        Preset preset{};        ///< as it was then
        QList<ItemRef> items{}; ///< that the drag has taken hold of
        bool hasMoved = false;
    };

    bool press(const QMouseEvent& mouse);
    bool move(const QMouseEvent& mouse);
    bool drag(Press& start, const QMouseEvent& mouse);
    static glm::dvec3 wayOf(const Press& start, const SceneProjection& view, const QMouseEvent& mouse);
    /// These four return what the drag has come to, in words.
    QString shift(const Press& start, const SceneProjection& view, const QMouseEvent& mouse);
    QString moveEnd(const Press& start, const SceneProjection& view, const QMouseEvent& mouse);
    QString turn(const Press& start, const SceneProjection& view, const QMouseEvent& mouse);
    QString resize(const Press& start, const SceneProjection& view, const QMouseEvent& mouse);
    void release(const QMouseEvent& mouse);
    bool pressKey(const QKeyEvent& key);
    bool isDragging() const { return m_press && m_press->hit.canGrab && m_press->hasMoved; }
    void endDrag();

    SceneSelection& m_selection;
    SceneOverlay& m_overlay;
    QWidget& m_widget;
    SceneCommands* m_commands;
    bool m_enabled = true;
    bool m_ownsButton = false; ///< until it is released, even if the drag has been cancelled
    std::optional<Press> m_press;
};

} // namespace meniscus::ui
