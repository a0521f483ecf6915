#include "ui/viewport/item_handles.h"
#include "core/angles.h"

#include <QPainter>
#include <QPalette>

#include <glm/glm.hpp>

#include <array>

namespace meniscus::ui {
namespace {

// In pixels.
constexpr double kArrowLength = 56;
constexpr double kArrowGap = 12;
constexpr double kLetterOffset = 15;
constexpr double kRingRadius = 58;
constexpr double kSquareSide = 9;

constexpr int kRingSides = 64;
/// Of the angle between the line of sight and a ring's axis. Below it, the ring is seen from its edge.
constexpr double kEdgeOnCosine = 0.3;
constexpr std::array<QRgb, 3> kAxisColors{0xe5484d, 0x3fae49, 0x4d7cfe};

/// The metres that look like so many pixels at a point. 0 behind the camera.
double metresOf(const SceneProjection& view, const glm::dvec3& point, double pixels)
{
    const auto from = view.pixelOf(point);
    return from ? glm::distance(point, view.onPlane(*from + QPointF(pixels, 0), point)) : 0;
}

/// An arrow's length along a direction, unless that points at the camera.
std::optional<QLineF> seenAlong(const SceneProjection& view, const glm::dvec3& point,
                                const glm::dvec3& direction)
{
    const auto line = view.lineOf(point, point + direction * metresOf(view, point, kArrowLength));
    return line && line->length() >= kArrowGap + kMouseReach ? line : std::nullopt;
}

double distanceToHandle(QPointF pixel, const Handle& handle)
{
    if (handle.kind == Handle::Kind::Square || handle.kind == Handle::Kind::End)
        return QLineF(pixel, handle.pixels.front()).length() - kSquareSide / 3;
    double least = HUGE_VAL;
    for (qsizetype i = 1; i < handle.pixels.size(); ++i) {
        QLineF line(handle.pixels[i - 1], handle.pixels[i]);
        if (handle.kind == Handle::Kind::Arrow) // its head and its letter reach past its end
            line.setLength(line.length() + kLetterOffset);
        least = std::min(least, distanceToLine(pixel, line));
    }
    return least;
}

void paintLetter(QPainter& painter, QPointF center, int axis)
{
    const QRectF badge(center - QPointF(7, 7), QSizeF(14, 14));
    painter.drawEllipse(badge);
    painter.setPen(Qt::white);
    painter.drawText(badge.translated(0, -1), Qt::AlignCenter | Qt::TextDontClip,
                     QString("xyz").mid(axis, 1));
}

void paintArrow(QPainter& painter, const Handle& arrow)
{
    const QPointF start = arrow.pixels.front(), tip = arrow.pixels.back();
    const QPointF along = (tip - start) / QLineF(start, tip).length();
    const QPointF across(-along.y(), along.x());
    painter.drawPolygon(QPolygonF{
        {start + 2 * across, tip - 5 * along + 2 * across, tip - 5 * along + 6 * across, tip + 7 * along,
         tip - 5 * along - 6 * across, tip - 5 * along - 2 * across, start - 2 * across}});
    paintLetter(painter, tip + kLetterOffset * along, arrow.index);
}

void paintRing(QPainter& painter, const Handle& ring, bool isLit)
{
    const QPen rim = painter.pen();
    const double width = isLit ? 3.5 : 2.2;
    painter.setPen(QPen(rim.color(), width + 1.6));
    painter.drawPolyline(ring.pixels);
    painter.setPen(QPen(painter.brush().color(), width));
    painter.drawPolyline(ring.pixels);
    painter.setPen(rim);
    paintLetter(painter, ring.pixels[ring.pixels.size() / 8], ring.index);
}

} // namespace

std::vector<Handle> arrowsAt(const SceneProjection& view, const glm::dvec3& anchor)
{
    std::vector<Handle> arrows;
    for (int axis = 0; axis < 3; ++axis)
        if (const auto line = seenAlong(view, anchor, glm::dmat3(1)[axis]))
            arrows.push_back({Handle::Kind::Arrow, axis, anchor, glm::dmat3(1)[axis],
                              QPolygonF() << line->pointAt(kArrowGap / line->length()) << line->p2()});
    return arrows;
}

std::vector<Handle> squaresAt(const SceneProjection& view, const std::vector<Grip>& grips)
{
    std::vector<Handle> squares;
    for (int index = 0; index < std::ssize(grips); ++index) {
        const auto& [point, outwards] = grips[index];
        // Less than an arrow needs, as the tank is mostly seen from near its front.
        const auto line = view.lineOf(point, point + outwards * metresOf(view, point, kArrowLength));
        if (line && line->length() >= kArrowGap)
            squares.push_back({Handle::Kind::Square, index, point, outwards, QPolygonF() << line->p1()});
    }
    return squares;
}

std::vector<Handle> ringsAt(const SceneProjection& view, const glm::dvec3& anchor)
{
    std::vector<Handle> rings;
    const double radius = metresOf(view, anchor, kRingRadius);
    for (int axis = 0; axis < 3 && radius > 0; ++axis) {
        Handle ring{Handle::Kind::Ring, axis, anchor, glm::dmat3(1)[axis]};
        for (int side = 0; side <= kRingSides; ++side) {
            glm::dvec3 point = anchor;
            point[(axis + 1) % 3] += radius * std::cos(kFullTurn * side / kRingSides);
            point[(axis + 2) % 3] += radius * std::sin(kFullTurn * side / kRingSides);
            if (const auto pixel = view.pixelOf(point))
                ring.pixels << *pixel;
        }
        if (ring.pixels.size() > kRingSides)
            rings.push_back(ring);
    }
    return rings;
}

std::vector<Handle> dotsAt(const SceneProjection& view, const std::vector<glm::dvec3>& ends)
{
    std::vector<Handle> dots;
    for (int index = 0; index < std::ssize(ends); ++index)
        if (const auto pixel = view.pixelOf(ends[index]))
            dots.push_back({Handle::Kind::End, index, ends[index], {}, QPolygonF() << *pixel});
    return dots;
}

Handle handleAt(const std::vector<Handle>& handles, QPointF pixel)
{
    const auto distance = [&](const Handle& handle) { return distanceToHandle(pixel, handle); };
    const auto nearest = std::ranges::min_element(handles, {}, distance);
    return nearest != handles.end() && distance(*nearest) <= kMouseReach ? *nearest : Handle();
}

void paintHandle(QPainter& painter, const QPalette& palette, const Handle& handle, bool isLit)
{
    const glm::dvec3 way = glm::abs(handle.direction);
    const int axis = std::ranges::max({0, 1, 2}, {}, [&](int each) { return way[each]; });
    // The rim keeps a handle apart from water of its own colour.
    painter.setPen(QPen(palette.color(QPalette::Base), 1));
    painter.setBrush(QColor(kAxisColors.at(axis)).lighter(isLit ? 130 : 100));
    if (handle.kind == Handle::Kind::Arrow) {
        paintArrow(painter, handle);
    } else if (handle.kind == Handle::Kind::Ring) {
        paintRing(painter, handle, isLit);
    } else if (handle.kind == Handle::Kind::End) {
        const double radius = kSquareSide / 2 + (isLit ? 2.5 : 1);
        painter.setPen(QPen(Qt::black, 1.3));
        painter.setBrush(Qt::white);
        painter.drawEllipse(handle.pixels.front(), radius, radius);
    } else {
        const double half = kSquareSide / 2 + (isLit ? 1.5 : 0);
        painter.setPen(QPen(Qt::white, 1.3));
        painter.drawRect(QRectF(handle.pixels.front() - QPointF(half, half), QSizeF(2 * half, 2 * half)));
    }
}

double alongLine(const SceneProjection& view, QPointF pixel, const glm::dvec3& point,
                 const glm::dvec3& direction)
{
    const glm::dvec3 sight = view.sight(pixel);
    const glm::dvec3 toEye = view.eye(pixel) - point;
    const double cosine = glm::dot(sight, direction);
    // The floor keeps an item from leaping away at the line's vanishing point.
    return (glm::dot(toEye, direction) - cosine * glm::dot(sight, toEye)) /
           std::max(1 - cosine * cosine, 0.02);
}

double aroundRing(const SceneProjection& view, const Handle& ring, QPointF from, QPointF to)
{
    const glm::dvec3 sight = view.sight(from), axis = ring.direction;
    // Seen from its edge, its near side follows the mouse like a wheel.
    if (std::abs(glm::dot(sight, axis)) < kEdgeOnCosine) {
        const glm::dvec3 moved = view.onPlane(to, ring.point) - view.onPlane(from, ring.point);
        const double radians = glm::dot(moved, glm::normalize(glm::cross(sight, axis))) /
                               std::max(metresOf(view, ring.point, kRingRadius), 1e-300);
        return std::remainder(glm::degrees(radians), 360);
    }
    // Along one line of sight for all pixels, so that no drag meets the horizon of the ring's plane.
    const auto spoke = [&](QPointF pixel) {
        const glm::dvec3 offset = view.onPlane(pixel, ring.point) - ring.point;
        return offset - sight * glm::dot(offset, axis) / glm::dot(sight, axis);
    };
    const glm::dvec3 a = spoke(from), b = spoke(to);
    return glm::degrees(std::atan2(glm::dot(glm::cross(a, b), axis), glm::dot(a, b)));
}

double distanceToLine(QPointF pixel, const QLineF& line)
{
    const QPointF along = line.p2() - line.p1();
    const double share =
        QPointF::dotProduct(pixel - line.p1(), along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return QLineF(pixel, line.pointAt(std::clamp(share, 0.0, 1.0))).length();
}

} // namespace meniscus::ui
