#include "core/signals/wave_statistics.h"

#include "core/signals/curve_statistics.h"
#include "core/signals/spectrum.h"

#include <algorithm>

namespace meniscus {

std::vector<CountedWave> wavesOf(std::span<const QPointF> points)
{
    /// A rise counts once the curve has gone from this many standard deviations below its mean to as far
    /// above. That keeps ripples from splitting a wave, and loses about 1% of the waves of a Gaussian sea.
    constexpr double kMargin = 0.1;
    const CurveStatistics curve = statisticsOf(points);
    std::vector<CountedWave> waves;
    double start = NAN, rise = NAN, crest = curve.mean, trough = curve.mean;
    bool wasBelow = false;
    for (size_t i = 1; i < points.size(); ++i) {
        const QPointF from = points[i - 1], to = points[i];
        wasBelow |= from.y() < curve.mean - kMargin * curve.deviation;
        if (from.y() < curve.mean && to.y() >= curve.mean)
            rise = std::lerp(from.x(), to.x(), (curve.mean - from.y()) / (to.y() - from.y()));
        if (wasBelow && to.y() > curve.mean + kMargin * curve.deviation) {
            if (!std::isnan(start))
                waves.push_back({start, rise - start, crest - trough});
            start = rise;
            crest = trough = curve.mean;
            wasBelow = false;
        }
        crest = std::max(crest, to.y());
        trough = std::min(trough, to.y());
    }
    return waves;
}

WaveStatistics waveStatisticsOf(std::span<const QPointF> points)
{
    std::vector<CountedWave> waves = wavesOf(points);
    WaveStatistics found{.count = double(waves.size()), .hm0 = 4 * statisticsOf(points).deviation};
    if (waves.empty())
        return found;
    std::ranges::stable_sort(waves, std::greater(), &CountedWave::height);
    const auto meanOfHighest = [&](size_t count) {
        double heights = 0, periods = 0;
        for (const CountedWave& wave : std::span(waves).first(count)) {
            heights += wave.height;
            periods += wave.period;
        }
        return std::pair(heights / double(count), periods / double(count));
    };
    std::tie(found.meanHeight, found.meanPeriod) = meanOfHighest(waves.size());
    std::tie(found.significantHeight, found.significantPeriod) =
        meanOfHighest(std::max<size_t>((waves.size() + 1) / 3, 1));
    std::tie(found.highestHeight, found.highestPeriod) = meanOfHighest(1);
    const QList<QPointF> amplitudes = amplitudeSpectrum(points);
    found.peakPeriod = 1 / peakFrequency(amplitudes, points.back().x() - points.front().x());
    return found;
}

} // namespace meniscus
