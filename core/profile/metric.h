// What a simulation reports of itself, beside its costs.
#pragma once

#include <QList>
#include <QPointF>
#include <QString>

namespace meniscus {

/// A column of metrics.csv.
struct Metric
{
    QString key;
    QString label;
    QString unit;
    bool headline = false; ///< a count that the status bar shows
    QString quantity{};    ///< that a probe measures, such as "Depth"; empty for all else

    bool operator==(const Metric&) const = default;
};

/// How an iterative solve went.
struct Convergence
{
    QString label;
    QList<QPointF> residuals; ///< relative, against the iteration; 0 is the start
    double tolerance = 0;
};

} // namespace meniscus
