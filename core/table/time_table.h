// A table that something is made to follow through time.
#pragma once

#include "core/table/smooth_curve.h"

#include <QMap>
#include <QStringList>

#include <memory>

namespace meniscus {

struct TimeTable
{
    static constexpr double kMaxValue = 1e7;

    /// By the names that were asked for, and in their units.
    QMap<QString, SmoothCurve> curves;
    QStringList doubts; ///< sentences for the user, which name the file
};

/// Reads it as measured data is read. `names` are such as x_m, rz_deg and discharge_m3_s, of which it must
/// have at least one, in any unit. Throws, naming the file and the line. It reads the file again only when
/// its size or time has changed.
std::shared_ptr<const TimeTable> loadTimeTable(const QString& path, const QStringList& names);

} // namespace meniscus
