#include "ui/viewport/item_control.h"

#include "core/lab/lab.h"
#include "core/text.h"
#include "ui/scene/scene_commands.h"
#include "ui/scene/scene_selection.h"

#include <QMouseEvent>

#include <glm/glm.hpp>

namespace meniscus::ui {
namespace {

constexpr double kClickPixels = 4;
constexpr double kCoarseDegrees = 15;

int longestAxis(const glm::dvec3& vector)
{
    return std::ranges::max({0, 1, 2}, {}, [&](int axis) { return std::abs(vector[axis]); });
}

QString lengthsText(const glm::dvec3& metres, const QString& between)
{
    QStringList parts;
    for (int axis = 0; axis < 3; ++axis)
        parts.append(exactNumber(roundedToDigits(metres[axis], 4)));
    return parts.join(between) + " m";
}

/// At the start of the run, which is what their fields describe.
glm::dvec3 middleOf(const Preset& preset, const QList<ItemRef>& refs)
{
    glm::dvec3 sum(0);
    double count = 0;
    for (const ItemRef& ref : refs) {
        if (const auto outline = preset.type->sceneEditor->outline(preset, ref, 0)) {
            sum += outline->anchor;
            ++count;
        }
    }
    return sum / std::max(count, 1.0);
}

} // namespace

ItemControl::ItemControl(SceneSelection& selection, SceneOverlay& overlay, QWidget& widget)
    : QObject(&widget),
      m_selection(selection),
      m_overlay(overlay),
      m_widget(widget),
      m_commands(new SceneCommands(selection, this))
{
    widget.addActions(m_commands->all());
    widget.setMouseTracking(true);
    widget.installEventFilter(this);
    connect(&selection.lab(), &Lab::presetReplaced, this, [this] {
        m_press.reset();
        endDrag();
    });
}

void ItemControl::setEnabled(bool enabled)
{
    endDrag();
    m_ownsButton = false;
    m_enabled = enabled;
    m_overlay.setHandlesShown(enabled);
    for (QAction* command : m_commands->all())
        enabled ? m_widget.addAction(command) : m_widget.removeAction(command);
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
            release(*static_cast<QMouseEvent*>(event));
        return false;
    case QEvent::ShortcutOverride: // or Escape would leave the full screen
        if (m_press && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            event->accept();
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
    const bool adds = mouse.modifiers().testFlag(Qt::ControlModifier);
    m_press = {mouse.position(), hit, adds, m_selection.preset()};
    return m_ownsButton = hit.canGrab || (adds && m_selection.editor());
}

bool ItemControl::move(const QMouseEvent& mouse)
{
    if (mouse.buttons() == Qt::NoButton) {
        endDrag(); // a dialog or a menu may have taken the release
        m_ownsButton = false;
        const SceneOverlay::Hit hit = m_overlay.hitAt(mouse.position());
        m_overlay.setHovered(hit);
        m_widget.setCursor(!hit.canGrab                            ? Qt::ArrowCursor
                           : hit.handle.kind == Handle::Kind::None ? Qt::SizeAllCursor
                                                                   : Qt::OpenHandCursor);
    }
    return m_press ? drag(*m_press, mouse) : m_ownsButton;
}

bool ItemControl::drag(Press& start, const QMouseEvent& mouse)
{
    const bool begins = !start.hasMoved && QLineF(start.pixel, mouse.position()).length() > kClickPixels;
    start.hasMoved |= begins;
    if (start.hasMoved && start.adds && !start.hit.canGrab)
        m_overlay.setBand(QRectF(start.pixel, mouse.position()).normalized());
    const auto view = m_overlay.projection();
    if (!isDragging() || !view)
        return m_ownsButton;
    if (begins) {
        if (start.hit.handle.kind == Handle::Kind::None && !m_selection.selected().contains(start.hit.item))
            m_selection.select(start.hit.item);
        start.items = m_selection.selected();
        start.items.removeIf([this](const ItemRef& ref) {
            return !m_selection.isWithinReach(ref) ||
                   !m_selection.editor()->outline(m_selection.preset(), ref, 0);
        });
    }
    if (start.items.isEmpty())
        return true;

    m_selection.lab().setDragging(true);
    const Press held = start; // an edit that is taken back ends the press
    const Handle::Kind kind = held.hit.handle.kind;
    const QString caption = kind == Handle::Kind::Ring     ? turn(held, *view, mouse)
                            : kind == Handle::Kind::Square ? resize(held, *view, mouse)
                            : kind == Handle::Kind::End    ? moveEnd(held, *view, mouse)
                                                           : shift(held, *view, mouse);
    m_overlay.setCaption(m_press ? caption : QString(), mouse.position());
    return true;
}

/// In the plane that faces the camera, or along an arrow, or with Ctrl along the nearest axis.
glm::dvec3 ItemControl::wayOf(const Press& start, const SceneProjection& view, const QMouseEvent& mouse)
{
    const glm::dvec3 anchor = start.hit.anchor;
    const glm::dvec3 by = view.onPlane(mouse.position(), anchor) - view.onPlane(start.pixel, anchor);
    const bool isOnArrow = start.hit.handle.kind == Handle::Kind::Arrow;
    if (!isOnArrow && !mouse.modifiers().testFlag(Qt::ControlModifier))
        return by;
    const glm::dvec3 axis = isOnArrow ? start.hit.handle.direction : glm::dmat3(1)[longestAxis(by)];
    return axis *
           (alongLine(view, mouse.position(), anchor, axis) - alongLine(view, start.pixel, anchor, axis));
}

QString ItemControl::shift(const Press& start, const SceneProjection& view, const QMouseEvent& mouse)
{
    const glm::dvec3 by = wayOf(start, view, mouse);
    m_selection.change(start.preset.scene, start.items, [&](const Values& item) {
        return m_selection.editor()->moved(start.preset, item, by);
    });
    return "at " + lengthsText(middleOf(m_selection.preset(), start.items), ", ");
}

/// An end keeps its place along the axis that faces the camera most, so that a line stays in its plane.
QString ItemControl::moveEnd(const Press& start, const SceneProjection& view, const QMouseEvent& mouse)
{
    const auto end = size_t(start.hit.handle.index);
    const glm::dvec3 sight = view.sight(mouse.position());
    const int facing = longestAxis(view.sight(start.pixel));
    glm::dvec3 by = wayOf(start, view, mouse);
    if (!mouse.modifiers().testFlag(Qt::ControlModifier) && std::abs(sight[facing]) > 0.1)
        by -= sight * (by[facing] / sight[facing]);
    m_selection.change(start.preset.scene, start.items, [&](const Values& item) {
        return m_selection.editor()->withEndMoved(start.preset, item, end, by);
    });
    const auto outline = m_selection.editor()->outline(m_selection.preset(), start.items.front(), 0);
    return outline ? "at " + lengthsText(outline->ends[end], ", ") : QString();
}

QString ItemControl::turn(const Press& start, const SceneProjection& view, const QMouseEvent& mouse)
{
    const double step = mouse.modifiers().testFlag(Qt::ControlModifier) ? kCoarseDegrees : 1;
    const double degrees = aroundRing(view, start.hit.handle, start.pixel, mouse.position());
    const Turn by{middleOf(start.preset, start.items), start.hit.handle.index,
                  step * std::round(degrees / step)};
    m_selection.change(start.preset.scene, start.items, [&](const Values& item) {
        return m_selection.editor()->turned(start.preset, item, by);
    });
    return QString("%1° about %2").arg(exactNumber(by.degrees), QString("xyz").mid(by.axis, 1));
}

QString ItemControl::resize(const Press& start, const SceneProjection& view, const QMouseEvent& mouse)
{
    const Handle& square = start.hit.handle;
    const double metres = alongLine(view, mouse.position(), square.point, square.direction) -
                          alongLine(view, start.pixel, square.point, square.direction);
    m_selection.change(start.preset.scene, start.items, [&](const Values& item) {
        return m_selection.editor()->resized(start.preset, item, square.index, metres);
    });
    const auto outline = m_selection.editor()->outline(m_selection.preset(), start.items.front(), 0);
    return outline ? lengthsText(outline->size, " × ") : QString();
}

void ItemControl::release(const QMouseEvent& mouse)
{
    if (m_press && !m_press->hasMoved && m_press->hit.handle.kind == Handle::Kind::None)
        m_press->adds ? m_selection.toggle(m_press->hit.item) : m_selection.select(m_press->hit.item);
    else if (m_press && m_press->adds && !m_press->hit.canGrab)
        m_selection.selectSeveral(m_selection.selected() +
                                  m_overlay.itemsIn(QRectF(m_press->pixel, mouse.position()).normalized()));
    endDrag();
    m_ownsButton = false;
}

bool ItemControl::pressKey(const QKeyEvent& key)
{
    if (key.key() != Qt::Key_Escape)
        return false;
    if (m_press && isDragging()) {
        const Press held = *m_press;
        m_selection.change(held.preset.scene, held.items, std::identity());
    } else if (!m_press) {
        m_selection.select({});
    }
    endDrag();
    return true;
}

void ItemControl::endDrag()
{
    if (isDragging())
        m_selection.setDragging(false);
    m_press.reset();
    m_overlay.setBand({});
    m_overlay.setCaption({});
}

} // namespace meniscus::ui
