#include "ui/viewport/scene_overlay.h"

#include "core/lab/lab.h"
#include "ui/scene/scene_selection.h"
#include "ui/viewport/polylines.h"

#include <QPainter>

namespace meniscus::ui {
namespace {

using Style = ListLook::Style;

/// Light on dark shows against water, solids and the ground of either theme.
constexpr QColor kSelectionColor(0xff, 0xd8, 0x4a);
constexpr QColor kRimColor(0x10, 0x14, 0x1a, 170);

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
    if (const Handle handle = handleAt(handles(*view), pixel); handle.kind != Handle::Kind::None)
        return {{}, handle, true, handle.point};
    Hit best;
    double smallest = std::numeric_limits<double>::infinity();
    for (const Item& item : m_items) {
        if (item.isLocked)
            continue;
        const bool isSelected = item.isSelected;
        const glm::dvec3 anchor = item.outline.anchor;
        const auto dot = view->pixelOf(anchor);
        const bool isMarker = item.look.style == Style::Marker;
        const bool isOnDot =
            (isMarker || isSelected) && dot && QLineF(*dot, pixel).length() <= kMouseReach + 2;
        const bool isCord = item.look.style == Style::Cord;
        const auto isOn = [&](const Polylines& polylines) {
            if (item.outline.areFaces)
                return isWithinFaces(*view, pixel, polylines);
            const QList<QLineF> lines = linesOnScreen(*view, polylines);
            const auto isNear = [&](const QLineF& line) {
                return distanceToLine(pixel, line) <= kMouseReach;
            };
            return isMarker || isCord ? std::ranges::any_of(lines, isNear) : isWithinHull(pixel, lines);
        };
        const bool isOnBody = isOn(presentLines(item)) || (isSelected && isOn(item.outline.lines));
        const double extent = isOnDot  ? -1 - int(isSelected)
                              : isCord ? 0
                                       : extentOnScreen(linesOnScreen(*view, presentLines(item)));
        if ((isOnDot || isOnBody) && extent < smallest) {
            smallest = extent;
            best = {item.ref,
                    {},
                    isSelected || isOnDot || (!isMarker && !isCord && item.look.style != Style::Start),
                    anchor};
        }
    }
    return best;
}

QList<ItemRef> SceneOverlay::itemsIn(const QRectF& area) const
{
    const auto view = projection();
    if (!view || isHidden())
        return {};
    const auto isInside = [&](const glm::dvec3& point) {
        const auto pixel = view->pixelOf(point);
        return pixel && area.contains(*pixel);
    };
    const auto isAllInside = [&](const auto& line) { return std::ranges::all_of(line, isInside); };
    QList<ItemRef> refs;
    for (const Item& item : m_items)
        if (!item.isLocked &&
            (item.look.style == Style::Marker ? isInside(item.outline.anchor)
                                              : std::ranges::all_of(presentLines(item), isAllInside)))
            refs.append(item.ref);
    return refs;
}

void SceneOverlay::setHovered(const Hit& hit)
{
    const Hit before = std::exchange(m_hovered, hit.canGrab ? hit : Hit());
    if (before.item != m_hovered.item || !before.handle.isSameAs(m_hovered.handle))
        update();
}

void SceneOverlay::setBand(const QRectF& band)
{
    if (std::exchange(m_band, band) != band)
        update();
}

void SceneOverlay::setCaption(const QString& text, QPointF pixel)
{
    m_captionPixel = pixel;
    if (!std::exchange(m_caption, text).isEmpty() || !text.isEmpty())
        update();
}

void SceneOverlay::setHandlesShown(bool shown)
{
    m_handlesShown = shown;
    m_hovered = {};
    update();
}

void SceneOverlay::setSightings(const std::vector<Sighting>& sightings)
{
    if (std::exchange(m_sightings, sightings) != sightings &&
        std::ranges::any_of(m_items, [this](const Item& item) { return isOutlined(item); }))
        update();
}

const Polylines& SceneOverlay::presentLines(const Item& item) const
{
    const auto found = std::ranges::find(m_sightings, item.ref, &Sighting::item);
    return found == m_sightings.end() ? item.outline.lines : found->lines;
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
            if (auto outline = editor->outline(preset, ref, m_selection.lab().current().run.seconds);
                outline && !m_selection.hidden().contains(ref))
                m_items.push_back({ref, itemTitle(preset, ref), editor->look(list), std::move(*outline),
                                   m_selection.selected().contains(ref), m_selection.locked().contains(ref)});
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

/// Several items share theirs, at the mean of their anchors.
std::vector<Handle> SceneOverlay::handles(const SceneProjection& view) const
{
    const Outline* last = nullptr;
    glm::dvec3 sum(0);
    int count = 0;
    for (const Item& item : m_items) {
        if (!item.isSelected || item.isLocked)
            continue;
        last = &item.outline;
        sum += last->anchor;
        ++count;
    }
    if (!last || !m_handlesShown)
        return {};
    const auto withEnds = [&](std::vector<Handle> all) {
        std::ranges::copy(dotsAt(view, last->ends), std::back_inserter(all));
        return all;
    };
    if (count == 1 && !last->ends.empty() && last->grips.empty())
        return withEnds(arrowsAt(view, last->anchor));
    switch (m_selection.handles()) {
    case SceneSelection::Handles::Turn:
        if (count > 1 || last->turns)
            return ringsAt(view, sum / double(count));
        break;
    case SceneSelection::Handles::Resize:
        if (count == 1 && !last->grips.empty())
            return withEnds(squaresAt(view, last->grips));
        break;
    case SceneSelection::Handles::Move:
        break;
    }
    return arrowsAt(view, sum / double(count));
}

bool SceneOverlay::isOutlined(const Item& item) const
{
    return item.look.style == Style::Region || item.look.style == Style::Marker || item.isSelected ||
           item.ref == m_hovered.item;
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
    for (const Handle& handle : handles(*view))
        paintHandle(painter, palette(), handle, handle.isSameAs(m_hovered.handle));
    paintDrag(painter);
}

void SceneOverlay::paintItem(QPainter& painter, const SceneProjection& view, const Item& item) const
{
    const bool isSelected = item.isSelected;
    const bool isMarker = item.look.style == Style::Marker;
    const bool standsOut = isSelected || item.ref == m_hovered.item;
    const QColor color(item.look.color.hex);
    QColor ink = isSelected ? kSelectionColor : color;
    ink.setAlphaF(isMarker && !standsOut ? 0.55f : 0.9f);
    const QList<QLineF> present = linesOnScreen(view, presentLines(item));
    const QList<QLineF> lines = isSelected ? linesOnScreen(view, item.outline.lines) : present;
    if (lines != present) {
        painter.setPen(QPen(ink, 1, Qt::DotLine));
        painter.drawLines(present);
    }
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
    QRegion taken;
    for (const bool selected : {true, false}) {
        for (const Item& item : m_items) {
            if (item.isSelected != selected || !isOutlined(item))
                continue;
            const auto& present = presentLines(item);
            const bool isAway = !selected && &present != &item.outline.lines;
            const auto dot = view.pixelOf(isAway ? meanOf(present) : item.outline.anchor);
            if (!dot || !QRectF(rect()).contains(*dot))
                continue;
            const QString text = painter.fontMetrics().elidedText(item.title, Qt::ElideRight, 140);
            QRect box(QPoint(), painter.fontMetrics().size(Qt::TextSingleLine, text) + QSize(8, 0));
            box.moveTopLeft(dot->toPoint() + QPoint(5, 10));
            box.moveRight(std::min(box.right(), width() - 2));
            if (taken.intersects(box))
                continue;
            taken += box;
            paintPlate(painter, box, text);
        }
    }
}

void SceneOverlay::paintPlate(QPainter& painter, const QRect& box, const QString& text) const
{
    QColor plate = palette().color(QPalette::Window);
    plate.setAlphaF(0.8f);
    painter.setPen(Qt::NoPen);
    painter.setBrush(plate);
    painter.drawRoundedRect(box, 3, 3);
    painter.setPen(palette().color(QPalette::WindowText));
    painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
}

void SceneOverlay::paintDrag(QPainter& painter) const
{
    if (!m_band.isNull()) {
        QColor tint = palette().color(QPalette::Highlight);
        painter.setPen(tint);
        tint.setAlphaF(0.15f);
        painter.setBrush(tint);
        painter.drawRect(m_band);
    }
    if (m_caption.isEmpty())
        return;
    painter.setFont(font());
    QRect box(QPoint(), fontMetrics().size(Qt::TextSingleLine, m_caption) + QSize(12, 6));
    box.moveBottomLeft(m_captionPixel.toPoint() + QPoint(14, -10));
    box.moveTo(std::max(std::min(box.x(), width() - box.width()), 0),
               std::max(std::min(box.y(), height() - box.height()), 0));
    paintPlate(painter, box, m_caption);
}

} // namespace meniscus::ui
