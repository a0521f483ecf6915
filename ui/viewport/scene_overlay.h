// Draws the scene's outlines, markers and selection over the viewport, and says what lies at a pixel.
#pragma once

#include "core/model/scene_editor.h"
#include "ui/viewport/scene_projection.h"

#include <QWidget>

namespace meniscus::ui {

class SceneSelection;

/// Qt repaints it with each frame of the viewport, so it keeps its outlines and draws only a few of them.
class SceneOverlay : public QWidget
{
public:
    struct Hit
    {
        ItemRef item;
        int axis = -1; ///< of the handle, if it is one
        bool canGrab = false;
        glm::dvec3 anchor{};

        bool operator==(const Hit&) const = default;
    };

    SceneOverlay(SceneSelection& selection, ProjectionSource projection, QWidget* parent);

    std::optional<SceneProjection> projection() const { return m_projection(); }
    /// A handle first, then the smallest of the items there.
    Hit hitAt(QPointF pixel) const;
    void setHovered(const Hit& hit);
    /// While a tool is in hand, the selection has no handles.
    void setHandlesShown(bool shown);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Item
    {
        ItemRef ref;
        QString title;
        ListLook look;
        Outline outline;
    };

    void readItems();
    void followMotion();
    bool isOutlined(const Item& item) const;
    void paintItem(QPainter& painter, const SceneProjection& view, const Item& item) const;
    void paintNames(QPainter& painter, const SceneProjection& view) const;
    void paintHandles(QPainter& painter, const SceneProjection& view, const Item& item) const;

    SceneSelection& m_selection;
    ProjectionSource m_projection;
    std::vector<Item> m_items;
    Hit m_hovered;
    bool m_handlesShown = true;
};

} // namespace meniscus::ui
