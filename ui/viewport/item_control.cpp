#include "ui/viewport/item_control.h"

#include "core/lab/lab.h"
#include "ui/scene/scene_selection.h"

#include <QMouseEvent>

#include <glm/geometric.hpp>

namespace meniscus::ui {
namespace {

constexpr double kClickPixels = 4;

/// How far along an axis through `anchor` the line of sight passes nearest to it.
double alongAxis(const SceneProjection& view, QPointF pixel, const glm::dvec3& anchor, int axis)
{
    const glm::dvec3 sight = view.sight(pixel);
    const glm::dvec3 toEye = view.eye(pixel) - anchor;
    // The floor keeps an item from leaping away at the axis's vanishing point.
    const double sineSquared = std::max(1 - sight[axis] * sight[axis], 0.02);
    return (toEye[axis] - sight[axis] * glm::dot(sight, toEye)) / sineSquared;
}

int longestAxis(const glm::dvec3& vector)
{
    return std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(vector[axis]); });
}

} // namespace

ItemControl::ItemControl(SceneSelection& selection, SceneOverlay& overlay, QWidget& widget)
    : QObject(&widget), m_selection(selection), m_overlay(overlay), m_widget(widget)
{
    widget.setMouseTracking(true);
    widget.installEventFilter(this);
    connect(&selection.lab(), &Lab::presetReplaced, this, [this] { m_press.reset(); });
}

void ItemControl::setEnabled(bool enabled)
{
    endDrag();
    m_ownsButton = false;
    m_enabled = enabled;
    m_overlay.setHandlesShown(enabled);
}

bool ItemControl::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (!m_enabled)
        return false;
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
        if (static_cast<QMouseEvent*>(event)->button() == Qt::LeftButton)
            release();
        return false;
    case QEvent::KeyPress:
        return pressKey(*static_cast<QKeyEvent*>(event));
    case QEvent::Leave:
        m_overlay.setHovered({});
        return false;
    default:
        return false;
    }
}

bool ItemControl::press(const QMouseEvent& mouse)
{
    if (mouse.buttons() != Qt::LeftButton || mouse.modifiers().testFlag(Qt::ShiftModifier))
        return m_ownsButton;
    const SceneOverlay::Hit hit = m_overlay.hitAt(mouse.position());
    m_press = {mouse.position(), hit, hit.item.in(m_selection.preset().scene)};
    if (hit.canGrab)
        m_selection.select(hit.item);
    return m_ownsButton = hit.canGrab;
}

bool ItemControl::move(const QMouseEvent& mouse)
{
    if (mouse.buttons() == Qt::NoButton) {
        endDrag(); // a dialog or a menu may have taken the release
        m_ownsButton = false;
        const SceneOverlay::Hit hit = m_overlay.hitAt(mouse.position());
        m_overlay.setHovered(hit);
        m_widget.setCursor(hit.canGrab ? Qt::SizeAllCursor : Qt::ArrowCursor);
    }
    return m_press ? drag(*m_press, mouse) : m_ownsButton;
}

bool ItemControl::drag(Press& start, const QMouseEvent& mouse)
{
    start.hasMoved |= QLineF(start.pixel, mouse.position()).length() > kClickPixels;
    const auto view = m_overlay.projection();
    if (!isDragging() || !view || start.hit.item != m_selection.current())
        return m_ownsButton;

    const glm::dvec3 anchor = start.hit.anchor;
    glm::dvec3 by = view->onPlane(mouse.position(), anchor) - view->onPlane(start.pixel, anchor);
    if (start.hit.axis >= 0 || mouse.modifiers().testFlag(Qt::ControlModifier)) {
        const int axis = start.hit.axis >= 0 ? start.hit.axis : longestAxis(by);
        by = {};
        by[axis] =
            alongAxis(*view, mouse.position(), anchor, axis) - alongAxis(*view, start.pixel, anchor, axis);
    }
    m_selection.lab().setDragging(true);
    m_selection.replace(m_selection.editor()->moved(m_selection.preset(), start.item, by));
    return true;
}

void ItemControl::release()
{
    if (m_press && !m_press->hasMoved)
        m_selection.select(m_press->hit.item);
    endDrag();
    m_ownsButton = false;
}

bool ItemControl::pressKey(const QKeyEvent& key)
{
    if (key.key() == Qt::Key_Escape && m_press && isDragging()) {
        m_selection.replace(m_press->item);
        endDrag();
    } else if (key.key() == Qt::Key_Escape) {
        m_selection.select({});
    } else if (key.key() == Qt::Key_Delete && !m_press) {
        m_selection.remove();
    } else if (key.key() == Qt::Key_Insert && !m_press) {
        m_selection.duplicate();
    } else {
        return false;
    }
    return true;
}

void ItemControl::endDrag()
{
    if (isDragging())
        m_selection.setDragging(false);
    m_press.reset();
}

} // namespace meniscus::ui
