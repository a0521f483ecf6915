#include "ui/viewport/pointer_control.h"

#include "core/model/lab.h"

#include <QMouseEvent>
#include <QWidget>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::ui {
namespace {

/// A pointer this far outside the picture still counts as on its edge, so that a fast swipe gets there.
constexpr double kEdgeMargin = 0.1;

} // namespace

PointerControl::PointerControl(Lab& lab, QWidget& widget, std::function<QRectF()> pictureRect)
    : QObject(&widget), m_lab(lab), m_pictureRect(std::move(pictureRect))
{
    widget.setMouseTracking(true);
    widget.installEventFilter(this);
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
    const bool lifted =
        type == QEvent::MouseButtonRelease && mouse.deviceType() == QInputDevice::DeviceType::TouchScreen;
    if (lifted || picture.isEmpty() || glm::distance(at, inside) > kEdgeMargin)
        m_lab.point({});
    else
        m_lab.point({.present = true, .click = isPress && mouse.button() == Qt::LeftButton, .at = inside});
    return false;
}

} // namespace meniscus::ui
