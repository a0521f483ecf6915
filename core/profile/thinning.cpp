#include "core/profile/thinning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace meniscus {
namespace {

/// The places of the leftmost, the rightmost, the lowest and the highest.
std::array<qsizetype, 4> outermost(const QList<QPointF>& points)
{
    std::array<qsizetype, 4> places{};
    auto& [left, right, low, high] = places;
    for (qsizetype i = 0; i < points.size(); ++i) {
        if (!std::isfinite(points[left].x() + points[left].y()))
            places.fill(i);
        left = points[i].x() < points[left].x() ? i : left;
        right = points[i].x() > points[right].x() ? i : right;
        low = points[i].y() < points[low].y() ? i : low;
        high = points[i].y() > points[high].y() ? i : high;
    }
    return places;
}

} // namespace

QList<QPointF> extremes(std::span<const QPointF> points, qsizetype runs)
{
    const qsizetype count = std::ssize(points);
    if (count <= 2 * runs + 2)
        return {points.begin(), points.end()};
    const auto inner = points.subspan(1, count - 2);
    QList<QPointF> kept{points.front()};
    for (qsizetype run = 0; run < runs; ++run) {
        const auto [low, high] = std::minmax_element(inner.begin() + run * (count - 2) / runs,
                                                     inner.begin() + (run + 1) * (count - 2) / runs,
                                                     [](QPointF a, QPointF b) { return a.y() < b.y(); });
        kept << *std::min(low, high) << *std::max(low, high);
    }
    return kept << points.back();
}

QList<QList<QPointF>> thinnedPath(const QList<QPointF>& points, qsizetype runs)
{
    constexpr qsizetype kStretchPoints = 4000;
    constexpr qsizetype kSpreadStretches = 20;
    if (points.isEmpty())
        return {points};
    const auto [left, right, low, high] = outermost(points);
    const QPointF least =
        QPointF(points[right].x() - points[left].x(), points[high].y() - points[low].y()) / double(runs);
    QList<QPointF> kept;
    for (const QPointF& point : points)
        if (kept.isEmpty() || &point == &points.back() || std::abs(point.x() - kept.back().x()) > least.x() ||
            std::abs(point.y() - kept.back().y()) > least.y())
            kept.append(point);
    if (kept.size() <= kSpreadStretches * kStretchPoints)
        return {kept};

    std::set<qsizetype> chosen;
    for (qsizetype i = 0; i < kSpreadStretches; ++i)
        chosen.insert(i * (kept.size() - 1) / (kSpreadStretches - 1) / kStretchPoints);
    for (const qsizetype place : outermost(kept))
        chosen.insert(place / kStretchPoints);
    QList<QList<QPointF>> stretches;
    for (const qsizetype stretch : chosen)
        stretches.append(kept.mid(stretch * kStretchPoints, kStretchPoints + 1));
    return stretches;
}

} // namespace meniscus
