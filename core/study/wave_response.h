// How far a case's signals swing for each metre of its regular waves' amplitude: their RAO.
#pragma once

#include "core/study/study_table.h"

#include <QPointF>

#include <span>

namespace meniscus {

/// By the preset in the case's folder. Nothing if it sends other waves or none, or can't be read.
std::optional<RegularWave> regularWaveOf(const StudyTable& table, const StudyCase& row);

/// The first harmonic of a curve against time, over the wave's amplitude. NaN without a whole period.
double responseTo(const RegularWave& wave, std::span<const QPointF> curve);

/// A row for each finished case with regular waves, and a column for each result that has statistics.
QByteArray formatResponses(const StudyTable& table);

} // namespace meniscus
