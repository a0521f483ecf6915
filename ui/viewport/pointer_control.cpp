#include "ui/viewport/pointer_control.h"

#include "core/lab/lab.h"

#include <QMouseEvent>
#include <QWidget>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::ui {
namespace {

/// A pointer this far outside the picture still counts as on its edge, so that a fast swipe gets there.
constexpr double kEdgeMargin = 0.1;

} // namespace

PointerControl::PointerControl(Lab& lab, QWidget& widget, std::function<QRectF()> pictureRect,
                               ProjectionSource projection)
    : QObject(&widget), m_lab(lab), m_pictureRect(std::move(pictureRect)), m_projection(std::move(projection))
{
    widget.setMouseTracking(true);
    widget.installEventFilter(this);
}

void PointerControl::setTool(const QString& key)
{
    m_tool = key;
    if (m_usingTool)
        m_lab.point({});
}

/// Qt turns touches that a widget leaves alone into mouse events, so one path serves both.
bool PointerControl::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if (type == QEvent::Leave)
        m_lab.point({});
    if (!isPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)
        return false;

    const auto& mouse = *static_cast<QMouseEvent*>(event);
    const QRectF picture = m_pictureRect();
    const QPointF offset = mouse.position() - picture.topLeft();
    const glm::dvec2 at(offset.x() / picture.width(), offset.y() / picture.height());
    const glm::dvec2 inside = glm::clamp(at, 0.0, 1.0);
    const bool isClick = isPress && mouse.button() == Qt::LeftButton;
    if (isClick)
        m_usingTool = !m_tool.isEmpty() && !mouse.modifiers().testFlag(Qt::ShiftModifier);
    m_usingTool &= mouse.buttons().testFlag(Qt::LeftButton);
    if (m_usingTool) {
        if (isClick)
            m_lab.setPlaying(true); // a tool works through steps
        if (const auto view = m_projection())
            m_lab.point(
                {true, isClick, inside, m_tool, view->eye(mouse.position()), view->sight(mouse.position())});
        return true;
    }

    const bool lifted =
        type == QEvent::MouseButtonRelease && mouse.deviceType() == QInputDevice::DeviceType::TouchScreen;
    // Where there are tools, a pointer without one is the camera's.
    if (lifted || !m_lab.preset().type->tools.empty() || picture.isEmpty() ||
        glm::distance(at, inside) > kEdgeMargin)
        m_lab.point({});
    else
        m_lab.point({.present = true, .click = isClick, .at = inside});
    return false;
}

} // namespace meniscus::ui
