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
    std::vector<std::complex<double>> values(4 * std::bit_ceil(count));
    double weights = 0;
    for (size_t i = 0; i < count; ++i) {
        const double weight = 1 - std::cos(kTurn * (double(i) + 0.5) / double(count));
        values[i] = weight * (valueAt(points, points.front().x() + double(i) * interval) - mean);
        weights += weight;
    }
    fourierTransform(values);
    QList<QPointF> spectrum;
    for (size_t i = 0; i <= values.size() / 2; ++i)
        spectrum.append({double(i) / (double(values.size()) * interval), 2 * std::abs(values[i]) / weights});
    return spectrum;
}

} // namespace meniscus
