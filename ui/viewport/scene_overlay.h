// Draws the scene's outlines, markers and selection over the viewport, and says what lies at a pixel.
#pragma once

#include "ui/viewport/item_handles.h"

#include <QWidget>

namespace meniscus::ui {

class SceneSelection;

/// Qt repaints it with each frame of the viewport, so it keeps its outlines and draws only a few of them.
class SceneOverlay : public QWidget
{
public:
    struct Hit
    {
        ItemRef item; ///< none on a handle, which belongs to the whole selection
        Handle handle{};
        bool canGrab = false;
        glm::dvec3 anchor{};
    };

    SceneOverlay(SceneSelection& selection, ProjectionSource projection, QWidget* parent);

    std::optional<SceneProjection> projection() const { return m_projection(); }
    /// A handle first, then the smallest of the items there.
    Hit hitAt(QPointF pixel) const;
    /// Those that lie wholly there, and can be picked. Of a marker, the dot is enough.
    QList<ItemRef> itemsIn(const QRectF& area) const;
    void setHovered(const Hit& hit);
    /// The rectangle that is being drawn round items. A null one is none.
    void setBand(const QRectF& band);
    /// Says beside a pixel what a drag has come to.
    void setCaption(const QString& text, QPointF pixel = {});
    /// Of the picture that is shown. Such an item is picked where it is now, and has its handles where it
    /// starts.
    void setSightings(const std::vector<Sighting>& sightings);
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
        bool isSelected = false;
        bool isLocked = false;
    };

    const Polylines& presentLines(const Item& item) const;
    void readItems();
    void followMotion();
    std::vector<Handle> handles(const SceneProjection& view) const;
    bool isOutlined(const Item& item) const;
    void paintItem(QPainter& painter, const SceneProjection& view, const Item& item) const;
    void paintNames(QPainter& painter, const SceneProjection& view) const;
    void paintPlate(QPainter& painter, const QRect& box, const QString& text) const;
    void paintDrag(QPainter& painter) const;

    SceneSelection& m_selection;
    ProjectionSource m_projection;
    std::vector<Item> m_items;
    std::vector<Sighting> m_sightings;
    Hit m_hovered;
    QRectF m_band;
    QString m_caption;
    QPointF m_captionPixel;
    bool m_handlesShown = true;
};

} // namespace meniscus::ui
