#include "ui/viewport/orbit_control.h"

#include "core/lab/lab.h"
#include "core/model/camera.h"

#include <QMouseEvent>
#include <QWidget>

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kDegreesPerPixel = 0.3;
constexpr double kZoomPerNotch = 1.12;

void drag(Camera& camera, bool orbits, QPointF pixels, int viewHeight)
{
    if (orbits) {
        camera.yaw -= pixels.x() * kDegreesPerPixel;
        camera.pitch += pixels.y() * kDegreesPerPixel;
    } else {
        camera.pan += glm::dvec2(pixels.x(), -pixels.y()) / (viewHeight * camera.zoom);
    }
}

} // namespace

bool OrbitControl::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if ((!isPress && type != QEvent::MouseMove && type != QEvent::Wheel) || !hasCamera(m_lab.preset().knobs))
        return false;

    Camera camera = cameraKnobs().read(m_lab.preset().knobs);
    if (type == QEvent::Wheel) {
        const double notches = static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0;
        camera.zoom *= std::pow(kZoomPerNotch, notches);
    } else {
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const QPointF moved = mouse.position() - std::exchange(m_last, mouse.position());
        if (isPress || mouse.buttons() == Qt::NoButton)
            return isPress;
        const bool orbits =
            mouse.buttons() == m_orbitButton && !mouse.modifiers().testFlag(Qt::ShiftModifier);
        drag(camera, orbits, moved, static_cast<QWidget*>(watched)->height());
    }
    m_lab.setKnobs(cameraValues(camera));
    return true;
}

void resetCamera(Lab& lab)
{
    Values values;
    for (const Knob& knob : lab.preset().type->knobs)
        if (knob.effect == Knob::Effect::Camera)
            values.insert(knob.key, lab.document().saved.knobs[knob.key]);
    lab.setKnobs(values);
}

} // namespace meniscus::ui
