// Sums up a stretch of a curve against time.
#pragma once

#include <QList>
#include <QPointF>

#include <cmath>
#include <span>

namespace meniscus {

/// Each point counts for the time since the one before it. What can't be told is NaN.
struct CurveStatistics
{
    double mean = NAN;
    double deviation = NAN;
    double lowest = NAN;
    double highest = NAN;
    double period = NAN; ///< the mean time between rises through the mean
};

/// Here and below, the points are by rising time.
CurveStatistics statisticsOf(std::span<const QPointF> points);

/// Straight between the points, and level beyond their ends. There must be one.
double valueAt(std::span<const QPointF> points, double time);

} // namespace meniscus
