// What a run has measured after each step.
#pragma once

#include "core/profile/packed_column.h"
#include "core/profile/timeline.h"

namespace meniscus {

/// It keeps every value. A copy shares them.
class MetricHistory
{
public:
    static constexpr qsizetype kMostOutlinePoints = 100'000;

    void add(double seconds, const std::vector<double>& values);
    /// Rearranges the curves for other metrics. Each entry is a curve's place so far, or -1 for a new one.
    void rearrange(const QList<qsizetype>& origins);
    void dropAfter(double seconds);
    bool isEmpty() const { return m_curves.empty(); }

    /// Against simulated seconds: every point in the range, and the nearest on each side of it.
    QList<QPointF> curve(size_t metric, const std::optional<Interval>& range = {}) const;
    /// For painting only. It is the same with the ends of the whole curve, but a range with more than
    /// kMostOutlinePoints gives only its extremes and its gaps, and the rest is not read.
    QList<QPointF> outline(size_t metric, const std::optional<Interval>& range) const;

    KnobChanges changes; ///< at simulated seconds

private:
    struct Curve
    {
        qsizetype firstRow = 0; ///< of the times; from there on it has a value for each
        PackedColumn values{};
    };

    /// The first and the end of the values that curve() gives.
    std::pair<qsizetype, qsizetype> placesOf(const Curve& of, const std::optional<Interval>& range) const;
    /// How many rows are no later.
    qsizetype rowsUpTo(double seconds) const;
    QPointF pointOf(const Curve& of, qsizetype place) const;

    PackedColumn m_times;
    std::vector<Curve> m_curves;
};

} // namespace meniscus
