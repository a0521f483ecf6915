#include "core/signals/curve_statistics.h"

#include <algorithm>

namespace meniscus {
namespace {

double weightedMean(std::span<const QPointF> points, const auto& valueOf)
{
    double sum = 0;
    double weights = 0;
    for (size_t i = 0; i < points.size() && points.size() > 1; ++i) {
        const size_t later = std::max<size_t>(i, 1);
        const double weight = points[later].x() - points[later - 1].x();
        sum += weight * valueOf(points[i].y());
        weights += weight;
    }
    return weights > 0 ? sum / weights : valueOf(points.front().y());
}

/// A rise counts only after the curve has been clearly below, so that noise adds none.
double meanPeriod(std::span<const QPointF> points, double mean, double deviation)
{
    std::vector<double> rises;
    bool wasBelow = false;
    for (size_t i = 1; i < points.size(); ++i) {
        const QPointF from = points[i - 1];
        const QPointF to = points[i];
        wasBelow |= from.y() < mean - deviation / 2;
        if (to.y() >= mean && from.y() < mean && std::exchange(wasBelow, false))
            rises.push_back(std::lerp(from.x(), to.x(), (mean - from.y()) / (to.y() - from.y())));
        if (to.y() > mean + deviation / 2)
            wasBelow = false;
    }
    return rises.size() < 2 ? NAN : (rises.back() - rises.front()) / double(rises.size() - 1);
}

} // namespace

CurveStatistics statisticsOf(std::span<const QPointF> points)
{
    if (points.empty())
        return {};
    const double mean = weightedMean(points, std::identity());
    const double deviation =
        std::sqrt(weightedMean(points, [mean](double y) { return (y - mean) * (y - mean); }));
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &QPointF::y);
    if (lowest.y() == highest.y()) // or rounding would give it a deviation
        return {lowest.y(), 0, lowest.y(), highest.y()};
    return {mean, deviation, lowest.y(), highest.y(), meanPeriod(points, mean, deviation)};
}

double valueAt(std::span<const QPointF> points, double time)
{
    const auto next = std::ranges::upper_bound(points, time, {}, &QPointF::x);
    if (next == points.begin() || next == points.end())
        return (next == points.end() ? points.back() : points.front()).y();
    return std::lerp(next[-1].y(), next->y(), (time - next[-1].x()) / (next->x() - next[-1].x()));
}

} // namespace meniscus
