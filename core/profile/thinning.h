// Chooses the points of a long curve that are worth painting.
#pragma once

#include <QList>
#include <QPointF>

#include <span>

namespace meniscus {

/// The lowest and the highest of each of this many runs of points, and both ends, in their order.
QList<QPointF> extremes(std::span<const QPointF> points, qsizetype runs);

/// Leaves out the points that lie within a `runs`th of the path's size from the one before. If it has gone
/// round so often that too many are left, only stretches of it stay: some that are evenly spread, and those
/// that reach furthest.
QList<QList<QPointF>> thinnedPath(const QList<QPointF>& points, qsizetype runs);

} // namespace meniscus
