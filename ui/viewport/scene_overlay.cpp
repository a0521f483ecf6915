#include "ui/viewport/scene_overlay.h"

#include "core/lab/lab.h"
#include "ui/scene/scene_selection.h"

#include <QPainter>

#include <glm/geometric.hpp>

#include <array>

namespace meniscus::ui {
namespace {

using Style = ListLook::Style;

// In pixels.
constexpr double kHandleLength = 56;
constexpr double kHandleGap = 12;
constexpr double kLetterOffset = 15;
constexpr double kReach = 7;

constexpr std::array<QRgb, 3> kAxisColors{0xe5484d, 0x3fae49, 0x4d7cfe};
/// Light on dark shows against water, solids and the ground of either theme.
constexpr QColor kSelectionColor(0xff, 0xd8, 0x4a);
constexpr QColor kRimColor(0x10, 0x14, 0x1a, 170);

QList<QLineF> linesOnScreen(const SceneProjection& view, const Outline& outline)
{
    QList<QLineF> lines;
    for (const auto& points : outline.lines)
        for (size_t i = 1; i < points.size(); ++i)
            if (const auto line = view.lineOf(points[i - 1], points[i]))
                lines.append(*line);
    return lines;
}

/// Nothing for an axis that points at the camera, along which a drag would have no measure.
std::optional<QLineF> handleOf(const SceneProjection& view, const glm::dvec3& anchor, int axis)
{
    const auto from = view.pixelOf(anchor);
    if (!from)
        return {};
    glm::dvec3 tip = anchor;
    tip[axis] += glm::distance(anchor, view.onPlane(*from + QPointF(kHandleLength, 0), anchor));
    const auto line = view.lineOf(anchor, tip);
    if (!line || line->length() < kHandleGap + kReach)
        return {};
    return QLineF(line->pointAt(kHandleGap / line->length()), line->p2());
}

bool isNearLine(QPointF pixel, const QLineF& line)
{
    const QPointF along = line.p2() - line.p1();
    const double share =
        QPointF::dotProduct(pixel - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(pixel, line.pointAt(std::clamp(share, 0.0, 1.0))).length() <= kReach;
}

/// Its head and its letter reach past its end.
bool isOnHandle(QPointF pixel, QLineF handle)
{
    handle.setLength(handle.length() + kLetterOffset);
    return isNearLine(pixel, handle);
}

/// A point lies in the convex hull of others if no half turn round it is free of them.
bool isWithinHull(QPointF pixel, const QList<QLineF>& lines)
{
    std::vector<double> angles;
    for (const QLineF& line : lines)
        for (const QPointF end : {line.p1(), line.p2()})
            angles.push_back(QLineF(pixel, end).angle());
    if (angles.empty())
        return false;
    std::ranges::sort(angles);
    angles.push_back(angles.front() + 360);
    return std::ranges::adjacent_find(angles, [](double a, double b) { return b - a > 180; }) == angles.end();
}

double extentOnScreen(const QList<QLineF>& lines)
{
    QPolygonF ends;
    for (const QLineF& line : lines)
        ends << line.p1() << line.p2();
    return ends.boundingRect().width() * ends.boundingRect().height();
}

} // namespace

SceneOverlay::SceneOverlay(SceneSelection& selection, ProjectionSource projection, QWidget* parent)
    : QWidget(parent), m_selection(selection), m_projection(std::move(projection))
{
    setAttribute(Qt::WA_TransparentForMouseEvents);
    const Lab* lab = &selection.lab();
    connect(&selection, &SceneSelection::changed, this, &SceneOverlay::readItems);
    connect(lab, &Lab::simulationChanged, this, &SceneOverlay::readItems);
    connect(lab, &Lab::knobsChanged, this, qOverload<>(&QWidget::update));
    connect(lab, &Lab::stepped, this, &SceneOverlay::followMotion);
    readItems();
}

SceneOverlay::Hit SceneOverlay::hitAt(QPointF pixel) const
{
    const auto view = projection();
    if (!view || isHidden())
        return {};
    Hit best;
    double smallest = std::numeric_limits<double>::infinity();
    for (const Item& item : m_items) {
        const bool isSelected = item.ref == m_selection.current();
        const glm::dvec3 anchor = item.outline.anchor;
        for (int axis = 0; isSelected && axis < 3; ++axis)
            if (const auto handle = handleOf(*view, anchor, axis); handle && isOnHandle(pixel, *handle))
                return {item.ref, axis, true, anchor};

        const auto dot = view->pixelOf(anchor);
        const bool isMarker = item.look.style == Style::Marker;
        const bool isOnDot = (isMarker || isSelected) && dot && QLineF(*dot, pixel).length() <= kReach + 2;
        const QList<QLineF> lines = linesOnScreen(*view, item.outline);
        const bool isOnBody =
            isMarker ? !lines.isEmpty() && isNearLine(pixel, lines.first()) : isWithinHull(pixel, lines);
        const double extent = isOnDot ? -1 - int(isSelected) : extentOnScreen(lines);
        if ((isOnDot || isOnBody) && extent < smallest) {
            smallest = extent;
            best = {item.ref, -1, isSelected || isOnDot || (!isMarker && item.look.style != Style::Start),
                    anchor};
        }
    }
    return best;
}

void SceneOverlay::setHovered(const Hit& hit)
{
    const Hit hovered = hit.canGrab ? Hit{hit.item, hit.axis} : Hit();
    if (std::exchange(m_hovered, hovered) != hovered)
        update();
}

void SceneOverlay::setHandlesShown(bool shown)
{
    m_handlesShown = shown;
    m_hovered = {};
    update();
}

void SceneOverlay::readItems()
{
    m_items.clear();
    update();
    const SceneEditor* editor = m_selection.editor();
    if (!editor)
        return;
    const Preset preset = m_selection.preset();
    for (const auto& [list, items] : preset.scene.asKeyValueRange())
        for (ItemRef ref{list, 0}; ref.index < items.size(); ++ref.index)
            if (auto outline = editor->outline(preset, ref, m_selection.lab().current().run.seconds))
                m_items.push_back({ref, itemTitle(preset, ref), editor->look(list), std::move(*outline)});
}

void SceneOverlay::followMotion()
{
    for (Item& item : m_items) {
        if (!item.outline.moves)
            continue;
        const double seconds = m_selection.lab().current().run.seconds;
        item.outline =
            m_selection.editor()->outline(m_selection.preset(), item.ref, seconds).value_or(Outline());
        if (isOutlined(item))
            update();
    }
}

bool SceneOverlay::isOutlined(const Item& item) const
{
    return item.look.style == Style::Region || item.look.style == Style::Marker ||
           item.ref == m_selection.current() || item.ref == m_hovered.item;
}

void SceneOverlay::paintEvent(QPaintEvent* /*event*/)
{
    const auto view = projection();
    if (!view || m_items.empty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Item& item : m_items)
        if (isOutlined(item))
            paintItem(painter, *view, item);
    paintNames(painter, *view);
    for (const Item& item : m_items)
        if (m_handlesShown && item.ref == m_selection.current())
            paintHandles(painter, *view, item);
}

void SceneOverlay::paintItem(QPainter& painter, const SceneProjection& view, const Item& item) const
{
    const bool isSelected = item.ref == m_selection.current();
    const bool isMarker = item.look.style == Style::Marker;
    const bool standsOut = isSelected || item.ref == m_hovered.item;
    const QColor color(item.look.color.hex);
    QColor ink = isSelected ? kSelectionColor : color;
    ink.setAlphaF(isMarker && !standsOut ? 0.55f : 0.9f);
    const QList<QLineF> lines = linesOnScreen(view, item.outline);
    if (isSelected) {
        painter.setPen(QPen(kRimColor, 3, Qt::SolidLine, Qt::FlatCap));
        painter.drawLines(lines);
    }
    painter.setPen(QPen(ink, standsOut ? 1.4 : 1));
    painter.drawLines(lines);

    if (const auto dot = view.pixelOf(item.outline.anchor); dot && (isMarker || isSelected)) {
        painter.setPen(QPen(palette().color(isSelected ? QPalette::WindowText : QPalette::Base), 1.3));
        painter.setBrush(color);
        const double radius = standsOut ? 5 : 4;
        painter.drawEllipse(*dot, radius, radius);
    }
}

/// A name that would cover another is left out, and the selection's comes first.
void SceneOverlay::paintNames(QPainter& painter, const SceneProjection& view) const
{
    QFont small = font();
    small.setPointSizeF(small.pointSizeF() * 0.9);
    painter.setFont(small);
    QColor plate = palette().color(QPalette::Window);
    plate.setAlphaF(0.8f);
    QRegion taken;
    for (const bool selected : {true, false}) {
        for (const Item& item : m_items) {
            const auto dot = view.pixelOf(item.outline.anchor);
            if ((item.ref == m_selection.current()) != selected || !isOutlined(item) || !dot ||
                !QRectF(rect()).contains(*dot))
                continue;
            const QString text = painter.fontMetrics().elidedText(item.title, Qt::ElideRight, 140);
            QRect box(QPoint(), painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(8, 0));
            box.moveTopLeft(dot->toPoint() + QPoint(5, 10));
            box.moveRight(std::min(box.right(), width() - 2));
            if (taken.intersects(box))
                continue;
            taken += box;
            painter.setPen(Qt::NoPen);
            painter.setBrush(plate);
            painter.drawRoundedRect(box, 3, 3);
            painter.setPen(palette().color(QPalette::WindowText));
            painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
        }
    }
}

void SceneOverlay::paintHandles(QPainter& painter, const SceneProjection& view, const Item& item) const
{
    for (int axis = 0; axis < 3; ++axis) {
        const auto handle = handleOf(view, item.outline.anchor, axis);
        if (!handle)
            continue;
        const QColor color = QColor(kAxisColors.at(axis)).lighter(m_hovered.axis == axis ? 130 : 100);
        const QPointF along = (handle->p2() - handle->p1()) / handle->length();
        const QPointF across(-along.y(), along.x());
        const QPointF tip = handle->p2();
        // The rim keeps an arrow apart from water of its own colour.
        painter.setPen(QPen(palette().color(QPalette::Base), 1));
        painter.setBrush(color);
        painter.drawPolygon(
            QPolygonF{{handle->p1() + 2 * across, tip - 5 * along + 2 * across, tip - 5 * along + 6 * across,
                       tip + 7 * along, tip - 5 * along - 6 * across, tip - 5 * along - 2 * across,
                       handle->p1() - 2 * across}});
        const QRectF badge(tip + kLetterOffset * along - QPointF(7, 7), QSizeF(14, 14));
        painter.drawEllipse(badge);
        painter.setPen(Qt::white);
        painter.drawText(badge.translated(0, -1), Qt::AlignCenter | Qt::TextDontClip,
                         QString("xyz").mid(axis, 1));
    }
}

} // namespace meniscus::ui
