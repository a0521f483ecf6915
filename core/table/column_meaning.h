// What the header of a measured table says about its columns: which is the time, and what their units are.
#pragma once

#include "core/table/measured_table.h"

#include <optional>

namespace meniscus {

/// By its name or by its unit.
bool namesTime(const MeasuredTable::Column& column);

/// Nothing if the table leaves it open.
std::optional<size_t> timeColumnOf(const MeasuredTable& table);

/// The column that is named after the metric, or the only one beside the time and a row number.
std::optional<size_t> valueColumnOf(const MeasuredTable& table, const QString& metricKey);

/// The unit in a column's brackets, under its name, or at the end of its name as in level_mm and h/mm. Empty
/// if it names none.
QString unitOf(const MeasuredTable::Column& column);

/// What turns a number of one unit into the other. Nothing if either is unknown, or they don't measure the
/// same.
std::optional<double> unitFactor(const QString& from, const QString& to);

} // namespace meniscus
