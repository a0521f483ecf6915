// What a simulation reports of itself, beside its costs.
#pragma once

#include <QList>
#include <QPointF>
#include <QString>

#include <optional>

namespace meniscus {

/// Where a column of the surface's elevation is measured.
struct WaveGauge
{
    double x = 0;       ///< m, along the way that the waves are sent
    double depth = 0;   ///< m, of the still water there
    double gravity = 0; ///< m/s²

    bool operator==(const WaveGauge&) const = default;
};

/// A column of metrics.csv.
struct Metric
{
    QString key;
    QString label;
    QString unit;
    bool headline = false; ///< a count that the status bar shows
    QString quantity{};    ///< that a probe measures, such as "Depth"; empty for all else
    std::optional<WaveGauge> gauge{};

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
