#include "ui/viewport/guide_control.h"

#include "core/lab/lab.h"
#include "core/model/picture_look.h"
#include "core/text.h"

#include <QMouseEvent>
#include <QPainter>

namespace meniscus::ui {
namespace {

constexpr double kGripRadius = 9;
/// Off the middle, where a new ruler ends.
constexpr double kGripAlong = 0.75;
constexpr double kGuideClickPixels = 4;

/// A point of the slice, by its shares of the slice's two sides.
glm::dvec3 onSlice(const gpu::Guides& guides, const gpu::Guides::Slice& slice, double along, double up)
{
    glm::dvec3 share(along);
    share[slice.axis == 1 ? 2 : 1] = up;
    glm::dvec3 place = glm::mix(guides.low, guides.high, share);
    place[slice.axis] = slice.at;
    return place;
}

/// How the grip moves while the slice goes through the whole scene. Seen head on, that is made downwards.
QPointF gripTravel(const SceneProjection& view, const gpu::Guides& guides, const gpu::Guides::Slice& slice)
{
    constexpr double kLeastTravelPixels = 24;
    constexpr double kHeadOnTravelPixels = 200;
    constexpr double kNudge = 0.01;
    const glm::dvec3 place = onSlice(guides, slice, kGripAlong, 1);
    const QLineF way =
        view.lineOf(place, place + glm::dmat3(kNudge * slice.side)[slice.axis]).value_or(QLineF());
    return way.length() < kNudge * kLeastTravelPixels ? QPointF(0, kHeadOnTravelPixels)
                                                      : (way.p2() - way.p1()) / kNudge;
}

/// A ruler is held against the slice, or else against the side of the scene that faces the camera most.
std::pair<int, double> rulerPlane(const gpu::Guides& guides, const glm::dvec3& sight)
{
    if (guides.slice)
        return {guides.slice->axis, guides.slice->at};
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return std::abs(sight[each]); });
    return {axis, sight[axis] < 0 ? guides.high[axis] : guides.low[axis]};
}

glm::dvec3 rulerPoint(const SceneProjection& view, const gpu::Guides& guides, QPointF pixel, int axis,
                      double at)
{
    const glm::dvec3 eye = view.eye(pixel);
    const glm::dvec3 sight = view.sight(pixel);
    const double slope = std::copysign(std::max(std::abs(sight[axis]), 1e-6), sight[axis]);
    glm::dvec3 place = glm::clamp(eye + sight * (at - eye[axis]) / slope, guides.low, guides.high);
    place[axis] = at;
    return place;
}

/// A ruler that is nearly along an axis is made exactly so.
glm::dvec3 straightened(const glm::dvec3& fixed, const glm::dvec3& moved)
{
    constexpr double kSnapSlope = 0.05;
    const glm::dvec3 run = moved - fixed;
    return glm::mix(moved, fixed, glm::lessThan(glm::abs(run), glm::dvec3(kSnapSlope * glm::length(run))));
}

Value placeKnob(const glm::dvec3& place)
{
    return QList<double>{roundedToDigits(place.x, 4), roundedToDigits(place.y, 4),
                         roundedToDigits(place.z, 4)};
}

} // namespace

GuideControl::GuideControl(Lab& lab, ProjectionSource projection, QWidget& scene)
    : QWidget(&scene), m_lab(lab), m_projection(std::move(projection))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    scene.setMouseTracking(true);
    scene.installEventFilter(this);
    connect(&lab, &Lab::presetReplaced, this, [this] { m_drag.reset(); });
}

void GuideControl::setGuides(const std::optional<gpu::Guides>& guides)
{
    if (std::exchange(m_guides, guides) != guides || (guides && (guides->slice || guides->ruler)))
        update();
}

std::optional<QPointF> GuideControl::grip() const
{
    const auto view = m_projection();
    if (!view || !m_guides || !m_guides->slice)
        return {};
    return view->pixelOf(onSlice(*m_guides, *m_guides->slice, kGripAlong, 1));
}

GuideControl::Handle GuideControl::handleAt(QPointF pixel) const
{
    const auto view = m_projection();
    if (!view || !m_guides || isHidden())
        return Handle::None;
    const auto isAt = [&](const std::optional<QPointF>& handle) {
        return handle && QLineF(*handle, pixel).length() <= kGripRadius + 1;
    };
    if (const auto& ruler = m_guides->ruler) {
        if (isAt(view->pixelOf(ruler->back())))
            return Handle::RulerEnd;
        if (isAt(view->pixelOf(ruler->front())))
            return Handle::RulerStart;
    }
    return isAt(grip()) ? Handle::Slice : Handle::None;
}

bool GuideControl::eventFilter(QObject* /*watched*/, QEvent* event)
{
    switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return press(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseMove:
        return move(*static_cast<QMouseEvent*>(event));
    case QEvent::MouseButtonRelease:
        if (!m_drag || static_cast<QMouseEvent*>(event)->button() != Qt::LeftButton)
            return false;
        if (m_drag->handle == Handle::NewRuler && !m_drag->hasMoved)
            m_lab.setKnobs({{kRulerShown, false}});
        endDrag();
        return true;
    case QEvent::ShortcutOverride: // or Escape would leave the full screen
        if (m_drag && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape)
            event->accept();
        return false;
    case QEvent::KeyPress:
        if (!m_drag || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape)
            return false;
        m_lab.setKnobs(m_drag->knobs);
        m_drag->handle = Handle::None; // it keeps the button until that is released
        return true;
    default:
        return false;
    }
}

bool GuideControl::press(const QMouseEvent& mouse)
{
    if (mouse.buttons() != Qt::LeftButton || mouse.modifiers().testFlag(Qt::ShiftModifier) || !m_guides)
        return m_drag.has_value();
    const Handle handle = handleAt(mouse.position());
    if (handle == Handle::None && !m_drawsRuler)
        return false;
    m_drag = {handle == Handle::None ? Handle::NewRuler : handle, mouse.position(), *m_guides,
              m_lab.preset().knobs};
    m_lab.setDragging(true);
    return true;
}

bool GuideControl::move(const QMouseEvent& mouse)
{
    const QPointF pixel = mouse.position();
    if (mouse.buttons() == Qt::NoButton) {
        endDrag(); // a dialog or a menu may have taken the release
        const Handle before = std::exchange(m_hovered, handleAt(pixel));
        if (before == Handle::None)
            m_sceneCursor = parentWidget()->cursor();
        if (before != m_hovered) {
            parentWidget()->setCursor(m_hovered == Handle::None ? m_sceneCursor : Qt::SizeAllCursor);
            update();
        }
        return m_hovered != Handle::None;
    }
    const auto view = m_projection();
    if (!m_drag || !view)
        return m_drag.has_value();
    auto& [handle, start, guides, knobs, hasMoved] = *m_drag;
    hasMoved |= QLineF(start, pixel).length() > kGuideClickPixels;
    if (!hasMoved || handle == Handle::None)
        return true;

    if (const auto& slice = guides.slice; slice && handle == Handle::Slice) {
        const QPointF travel = gripTravel(*view, guides, *slice);
        const double share = slice->at / slice->side +
                             QPointF::dotProduct(pixel - start, travel) / QPointF::dotProduct(travel, travel);
        m_lab.setKnobs({{slice->knob, std::round(std::clamp(share, 0.0, 1.0) * 1e4) / 1e4}});
        return true;
    }
    auto [axis, at] = rulerPlane(guides, view->sight(QRectF(rect()).center()));
    const size_t moved = handle == Handle::RulerStart ? 0 : 1;
    std::array<glm::dvec3, 2> ends{rulerPoint(*view, guides, start, axis, at)};
    if (guides.ruler && handle != Handle::NewRuler) {
        ends = *guides.ruler;
        at = ends[moved][axis];
    }
    ends[moved] = straightened(ends[1 - moved], rulerPoint(*view, guides, pixel, axis, at));
    if (placeKnob(ends[0]) != placeKnob(ends[1]))
        m_lab.setKnobs(
            {{kRulerShown, true}, {kRulerEnds[0], placeKnob(ends[0])}, {kRulerEnds[1], placeKnob(ends[1])}});
    return true;
}

void GuideControl::endDrag()
{
    if (std::exchange(m_drag, std::nullopt))
        m_lab.setDragging(false);
}

void GuideControl::paintEvent(QPaintEvent* /*event*/)
{
    const auto view = m_projection();
    if (!view || !m_guides)
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor accent = palette().color(QPalette::Active, QPalette::Highlight);
    const auto disc = [&](QPointF middle, double radius, Handle handle) {
        painter.setPen(QPen(Qt::white, 1));
        painter.setBrush(m_hovered == handle ? accent.lighter(130) : accent);
        painter.drawEllipse(middle, radius, radius);
    };
    for (size_t end = 0; end < 2 && m_guides->ruler; ++end)
        if (const auto pixel = view->pixelOf((*m_guides->ruler)[end]))
            disc(*pixel, 4, end == 0 ? Handle::RulerStart : Handle::RulerEnd);

    const auto middle = grip();
    if (!middle || !m_guides->slice)
        return;
    const gpu::Guides::Slice& slice = *m_guides->slice;
    const auto corner = [&](int i) { return onSlice(*m_guides, slice, (i + 1) / 2 % 2, i / 2 % 2); };
    painter.setPen(QPen(accent, m_hovered == Handle::Slice ? 2 : 1));
    for (int i = 0; i < 4; ++i)
        if (const auto edge = view->lineOf(corner(i), corner(i + 1)))
            painter.drawLine(*edge);
    disc(*middle, kGripRadius, Handle::Slice);
    if (m_hovered == Handle::Slice) {
        painter.setPen(accent);
        painter.drawText(*middle + QPointF(kGripRadius + 5, -6),
                         QString("%1 = %2 m").arg("xyz"[slice.axis]).arg(roundedToDigits(slice.at, 3)));
    }
    painter.translate(*middle);
    painter.rotate(-QLineF({}, gripTravel(*view, *m_guides, slice)).angle());
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    for (const double side : {-1.0, 1.0})
        painter.drawPolygon(QPolygonF{{7 * side, 0}, {2 * side, 3.5}, {2 * side, -3.5}});
}

} // namespace meniscus::ui
