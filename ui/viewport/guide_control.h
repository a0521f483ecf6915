// Lets the left button drag the slice, and draw and adjust the ruler.
#pragma once

#include "gpu/renderer.h"
#include "ui/viewport/scene_projection.h"

#include <QWidget>

class QMouseEvent;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

/// It covers the widget that shows the scene, paints the handles, and filters that widget's events. While it
/// is hidden, only the ruler's tool works.
class GuideControl : public QWidget
{
public:
    GuideControl(Lab& lab, ProjectionSource projection, QWidget& scene);

    /// Those of the picture that is shown.
    void setGuides(const std::optional<gpu::Guides>& guides);
    /// With the ruler's tool in hand, a drag draws a new ruler and a click takes it away.
    void setDrawsRuler(bool draws) { m_drawsRuler = draws; }

    /// Where the slice is dragged by. Nothing if there is no slice in sight.
    std::optional<QPointF> grip() const;

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    enum class Handle { None, RulerStart, RulerEnd, Slice, NewRuler };

    struct Drag
    {
        Handle handle;
        QPointF pixel;
        gpu::Guides guides; ///< as they were then
        Values knobs;
        bool hasMoved = false;
    };

    Handle handleAt(QPointF pixel) const;
    bool press(const QMouseEvent& mouse);
    bool move(const QMouseEvent& mouse);
    void endDrag();

    Lab& m_lab;
    ProjectionSource m_projection;
    std::optional<gpu::Guides> m_guides;
    std::optional<Drag> m_drag;
    Handle m_hovered = Handle::None;
    bool m_drawsRuler = false;
    QCursor m_sceneCursor; ///< to put back when the pointer leaves a handle
};

} // namespace meniscus::ui
