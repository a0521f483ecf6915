// The heights and periods of a curve's waves, as a wave laboratory reports them.
#pragma once

#include <QPointF>

#include <cmath>
#include <span>
#include <vector>

namespace meniscus {

/// From one rise through the curve's mean to the next.
struct CountedWave
{
    double start = 0;  ///< s
    double period = 0; ///< s
    double height = 0; ///< from its crest to its trough
};

/// The points are by rising time.
std::vector<CountedWave> wavesOf(std::span<const QPointF> points);

/// What can't be told is NaN.
struct WaveStatistics
{
    double count = 0;
    double meanHeight = NAN;
    double significantHeight = NAN; ///< the mean of the highest third
    double highestHeight = NAN;
    double meanPeriod = NAN;
    double significantPeriod = NAN; ///< the mean of those same waves
    double highestPeriod = NAN;     ///< of the highest wave
    double hm0 = NAN;               ///< four standard deviations
    double peakPeriod = NAN;        ///< of the spectrum
};

WaveStatistics waveStatisticsOf(std::span<const QPointF> points);

} // namespace meniscus
