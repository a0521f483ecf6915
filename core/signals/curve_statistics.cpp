#include "core/signals/curve_statistics.h"

#include <algorithm>
#include <bit>
#include <complex>
#include <numbers>

namespace meniscus {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;

double weightedMean(std::span<const QPointF> points, const auto& valueOf)
{
    double sum = 0;
    double weights = 0;
    for (size_t i = 0; i < points.size() && points.size() > 1; ++i) {
        const size_t later = std::max<size_t>(i, 1);
        const double weight = points[later].x() - points[later - 1].x();
        sum += weight * valueOf(points[i].y());
        weights += weight;
    }
    return weights > 0 ? sum / weights : valueOf(points.front().y());
}

/// A rise counts only after the curve has been clearly below, so that noise adds none.
double meanPeriod(std::span<const QPointF> points, double mean, double deviation)
{
    std::vector<double> rises;
    bool wasBelow = false;
    for (size_t i = 1; i < points.size(); ++i) {
        const QPointF from = points[i - 1];
        const QPointF to = points[i];
        wasBelow |= from.y() < mean - deviation / 2;
        if (to.y() >= mean && from.y() < mean && std::exchange(wasBelow, false))
            rises.push_back(std::lerp(from.x(), to.x(), (mean - from.y()) / (to.y() - from.y())));
        if (to.y() > mean + deviation / 2)
            wasBelow = false;
    }
    return rises.size() < 2 ? NAN : (rises.back() - rises.front()) / double(rises.size() - 1);
}

/// Cooley and Tukey's, in place. The length is a power of two.
void fourierTransform(std::vector<std::complex<double>>& values)
{
    const size_t count = values.size();
    for (size_t i = 1, mirrored = 0; i < count; ++i) {
        size_t bit = count / 2;
        for (; mirrored & bit; bit /= 2)
            mirrored ^= bit;
        mirrored |= bit;
        if (i < mirrored)
            std::swap(values[i], values[mirrored]);
    }
    for (size_t half = 1; half < count; half *= 2) {
        const std::complex<double> twist = std::polar(1.0, -kTurn / double(2 * half));
        for (size_t start = 0; start < count; start += 2 * half) {
            std::complex<double> phase = 1;
            for (size_t i = start; i < start + half; ++i, phase *= twist) {
                const std::complex<double> odd = phase * values[i + half];
                values[i + half] = values[i] - odd;
                values[i] += odd;
            }
        }
    }
}

} // namespace

CurveStatistics statisticsOf(std::span<const QPointF> points)
{
    if (points.empty())
        return {};
    const double mean = weightedMean(points, std::identity());
    const double deviation =
        std::sqrt(weightedMean(points, [mean](double y) { return (y - mean) * (y - mean); }));
    const auto [lowest, highest] = std::ranges::minmax(points, {}, &QPointF::y);
    if (lowest.y() == highest.y()) // or rounding would give it a deviation
        return {lowest.y(), 0, lowest.y(), highest.y()};
    return {mean, deviation, lowest.y(), highest.y(), meanPeriod(points, mean, deviation)};
}

double valueAt(std::span<const QPointF> points, double time)
{
    const auto next = std::ranges::upper_bound(points, time, {}, &QPointF::x);
    if (next == points.begin() || next == points.end())
        return (next == points.end() ? points.back() : points.front()).y();
    return std::lerp(next[-1].y(), next->y(), (time - next[-1].x()) / (next->x() - next[-1].x()));
}

/// Through Hann's window. Zeros make the record four times as long, so that a peak between two of its own
/// frequencies loses under 1% of its height.
QList<QPointF> amplitudeSpectrum(std::span<const QPointF> points)
{
    const size_t count = points.size();
    if (count < 4 || points.back().x() == points.front().x())
        return {};
    const double interval = (points.back().x() - points.front().x()) / double(count - 1);
    const double mean = statisticsOf(points).mean;
    // The samples are real, so they go in pairs into a transform of half the length.
    const size_t pairs = 2 * std::bit_ceil(count);
    std::vector<std::complex<double>> values(pairs);
    double weights = 0;
    for (size_t i = 0, before = 0; i < count; ++i) {
        const double time = points.front().x() + double(i) * interval;
        while (before + 2 < count && points[before + 1].x() <= time)
            ++before;
        const double weight = 1 - std::cos(kTurn * (double(i) + 0.5) / double(count));
        const double value = weight * (valueAt(points.subspan(before, 2), time) - mean);
        i % 2 == 0 ? values[i / 2].real(value) : values[i / 2].imag(value);
        weights += weight;
    }
    fourierTransform(values);
    QList<QPointF> spectrum;
    spectrum.reserve(qsizetype(pairs) + 1);
    for (size_t i = 0; i <= pairs; ++i) {
        const double share = double(i) / double(2 * pairs);
        const std::complex<double> own = values[i % pairs];
        const std::complex<double> mirrored = std::conj(values[(pairs - i) % pairs]);
        const std::complex<double> twice =
            own + mirrored + std::polar(1.0, -kTurn * (share + 0.25)) * (own - mirrored);
        spectrum.append({share / interval, std::abs(twice) / weights});
    }
    return spectrum;
}

} // namespace meniscus
