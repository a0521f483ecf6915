// What a run has measured after each step, in bounded memory.
#pragma once

#include "core/profile/timeline.h"

#include <QList>
#include <QPointF>

namespace meniscus {

class MetricHistory
{
public:
    /// The newest points that are always kept whole: ten minutes at 120 steps a second.
    static constexpr qsizetype kWholePoints = 72'000;
    static constexpr qsizetype kMaxPoints = kWholePoints * 3 / 2;

    void add(double seconds, const std::vector<double>& values);
    /// Rearranges the curves for other metrics. Each entry is a curve's place so far, or -1 for a new one.
    void rearrange(const QList<qsizetype>& origins);
    void dropAfter(double seconds);
    bool isEmpty() const { return m_curves.empty(); }
    /// Against simulated seconds.
    QList<QPointF> curve(size_t metric) const;

    KnobChanges changes; ///< at simulated seconds

private:
    std::vector<QList<QPointF>> m_curves;
};

/// The lowest and the highest of each of this many runs of points, and both ends, in their order.
QList<QPointF> extremes(std::span<const QPointF> points, qsizetype runs);

} // namespace meniscus
