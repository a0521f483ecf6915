// Reads a run's metrics.csv or profile.csv back, even while it is being written.
#pragma once

#include <QPointF>
#include <QStringList>

#include <cmath>
#include <vector>

namespace meniscus {

struct RunColumns
{
    QStringList keys;
    std::vector<std::vector<double>> values; ///< for each key, one for each row; NaN is a gap

    /// Empty if there is no such column.
    const std::vector<double>& of(const QString& key) const;
    /// Against `time_s`, from that time on and without the gaps.
    QList<QPointF> curve(const QString& key, double from = -INFINITY) const;
    /// Leaves out the first tenth of the rows, in which a run warms up. NaN without rows.
    double settledMean(const QString& key) const;
};

/// Keeps only the columns in `only`, unless that is empty. It leaves out rows that are cut short. Throws if
/// the file can't be read.
RunColumns readRunColumns(const QString& path, const QStringList& only = {});

/// A cell's text, without the apostrophe that keeps a spreadsheet from taking it for a formula.
QString unguardedCell(const QString& cell);

} // namespace meniscus
