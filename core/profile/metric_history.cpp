#include "core/profile/metric_history.h"

namespace meniscus {

void MetricHistory::add(double seconds, const std::vector<double>& values)
{
    m_curves.resize(values.size());
    for (size_t metric = 0; metric < values.size(); ++metric) {
        QList<QPointF>& points = m_curves[metric];
        if (points.size() == kMaxPoints) {
            const auto old = std::span(std::as_const(points)).first(kMaxPoints - kWholePoints);
            points = extremes(old, std::ssize(old) / 4) + points.last(kWholePoints);
        }
        points.append({seconds, values[metric]});
    }
}

void MetricHistory::rearrange(const QList<qsizetype>& origins)
{
    std::vector<QList<QPointF>> curves;
    for (const qsizetype origin : isEmpty() ? QList<qsizetype>() : origins)
        curves.push_back(curve(size_t(origin)));
    m_curves = std::move(curves);
}

void MetricHistory::dropAfter(double seconds)
{
    const double last = seconds * (1 + 1e-12);
    for (QList<QPointF>& points : m_curves)
        points.resize(std::ranges::upper_bound(std::as_const(points), last, {}, &QPointF::x) -
                      points.cbegin());
    changes.dropFrom(seconds * (1 - 1e-12));
}

QList<QPointF> MetricHistory::curve(size_t metric) const
{
    return metric < m_curves.size() ? m_curves[metric] : QList<QPointF>();
}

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

} // namespace meniscus
