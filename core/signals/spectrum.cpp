#include "core/signals/spectrum.h"

#include "core/angles.h"
#include "core/signals/curve_statistics.h"
#include "core/signals/fourier.h"

#include <glm/glm.hpp>

#include <algorithm>
#include <bit>

namespace meniscus {
namespace {

/// Whether an amplitude among those from `first` to `end` stands out as a sine's does. Of a sea's or of
/// noise, one in thirty million would.
bool isLine(double amplitude, std::span<const QPointF> amplitudes, size_t first, size_t end)
{
    constexpr double kOverMedian = 5;
    constexpr size_t kSurroundings = 256; // to each side; a sine is up to 32 wide
    const auto around = amplitudes.first(std::min(end + kSurroundings, amplitudes.size()))
                            .subspan(first - std::min(first, kSurroundings));
    return 2 * std::ranges::count_if(around,
                                     [&](QPointF point) { return kOverMedian * point.y() < amplitude; }) >
           std::ssize(around);
}

} // namespace

/// Zeros make the record four times as long, so that a peak between two of its own frequencies loses under 1%
/// of its height.
Spectrum spectrumOf(std::span<const QPointF> points, Taper taper)
{
    const size_t count = points.size();
    if (count < 4 || points.back().x() == points.front().x())
        return {};
    const double interval = (points.back().x() - points.front().x()) / double(count - 1);
    const double mean = statisticsOf(points).mean;
    // The samples are real, so they go in pairs into a transform of half the length.
    const size_t pairs = 2 * std::bit_ceil(count);
    std::vector<std::complex<double>> values(pairs);
    for (size_t i = 0, before = 0; i < count; ++i) {
        const double time = points.front().x() + double(i) * interval;
        while (before + 2 < count && points[before + 1].x() <= time)
            ++before;
        const double angle = kFullTurn * (double(i) + 0.5) / double(count);
        const double weight = taper == Taper::Hann ? 1 - std::cos(angle)
                                                   : kFullTurn / (double(count) * interval) * std::sin(angle);
        const double value = weight * (valueAt(points.subspan(before, 2), time) - mean);
        i % 2 == 0 ? values[i / 2].real(value) : values[i / 2].imag(value);
    }
    fourierTransform(values);
    Spectrum spectrum{1 / (double(2 * pairs) * interval), {}};
    spectrum.values.reserve(pairs + 1);
    for (size_t i = 0; i <= pairs; ++i) {
        const double share = double(i) / double(2 * pairs);
        const std::complex<double> own = values[i % pairs];
        const std::complex<double> mirrored = std::conj(values[(pairs - i) % pairs]);
        const std::complex<double> twice =
            own + mirrored + std::polar(1.0, -kFullTurn * (share + 0.25)) * (own - mirrored);
        spectrum.values.push_back(twice / double(count));
    }
    return spectrum;
}

QList<QPointF> amplitudeSpectrum(std::span<const QPointF> points)
{
    const Spectrum spectrum = spectrumOf(points);
    QList<QPointF> amplitudes;
    amplitudes.reserve(std::ssize(spectrum.values));
    for (const std::complex<double> value : spectrum.values)
        amplitudes.append({double(amplitudes.size()) * spectrum.step, std::abs(value)});
    return amplitudes;
}

/// The highest value of an irregular sea's spectrum is a matter of chance. So this takes the band that has
/// the most energy, and moves it until it is centred on that energy. For a sine, that is its own frequency.
double peakFrequency(std::span<const QPointF> amplitudes, double seconds)
{
    constexpr double kBandShare = 0.1; // of the frequency, to each side: about a JONSWAP peak's own width
    constexpr double kLobeCycles = 2;  // in the record, to each side: how far Hann's window spreads a sine
    constexpr int kMoves = 20;
    if (amplitudes.size() < 2)
        return NAN;
    std::vector<QPointF> sums{{0, 0}}; // of energy times frequency, and of energy
    for (const QPointF point : amplitudes)
        sums.push_back(sums.back() + point.y() * point.y() * QPointF(point.x(), 1));
    const auto halfWidthAt = [&](double at) { return std::max(kBandShare * at, kLobeCycles / seconds); };
    const auto sumAround = [&](double at, double halfWidth) {
        const auto sumBelow = [&](double frequency) {
            return sums[size_t(
                std::clamp(std::ceil(frequency / amplitudes[1].x()), 0.0, double(amplitudes.size())))];
        };
        return sumBelow(at + halfWidth) - sumBelow(at - halfWidth);
    };
    double peak = std::ranges::max(amplitudes, {}, [&](QPointF point) {
                      return sumAround(point.x(), halfWidthAt(point.x())).y();
                  }).x();
    const double halfWidth = halfWidthAt(peak);
    for (int move = 0; move < kMoves; ++move) {
        const QPointF sum = sumAround(peak, halfWidth);
        if (!(sum.y() > 0))
            return NAN;
        peak = sum.x() / sum.y();
    }
    return peak;
}

double reachOf(std::span<const QPointF> amplitudes)
{
    constexpr double kVisibleShare = 0.02; // of the highest
    double highest = 0, last = 0;
    for (const QPointF point : amplitudes) {
        highest = std::fmax(highest, point.y());
        if (highest > 0 && point.y() >= kVisibleShare * highest)
            last = std::min(1.5 * point.x(), amplitudes.back().x());
    }
    return last;
}

QList<QPointF> thinnedSpectrum(std::span<const QPointF> amplitudes)
{
    constexpr size_t kResolution = 10'000;
    QList<QPointF> thinned;
    for (size_t first = 0, end = 0; first < amplitudes.size(); first = end) {
        end = std::min(first + std::max<size_t>(first / kResolution, 1), amplitudes.size());
        double squares = 0, highest = 0;
        for (size_t i = first; i < end; ++i) {
            squares += amplitudes[i].y() * amplitudes[i].y();
            highest = std::max(highest, amplitudes[i].y());
        }
        const bool keepsPeak = end - first > 1 && isLine(highest, amplitudes, first, end);
        thinned.append({std::midpoint(amplitudes[first].x(), amplitudes[end - 1].x()),
                        keepsPeak ? highest : std::sqrt(squares / double(end - first))});
    }
    return thinned;
}

double harmonicAmplitude(std::span<const QPointF> points, double period)
{
    constexpr double kRounding = 1e-9;
    if (points.empty() || !(period > 0))
        return NAN;
    const double end = points.back().x();
    const double periods = std::floor((end - points.front().x()) / period + kRounding);
    const double length = periods * period;
    points = {std::ranges::upper_bound(points, end - length * (1 - kRounding), {}, &QPointF::x),
              points.end()};
    if (periods < 1 || double(points.size()) < 4 * periods)
        return NAN;
    // Within one period, a drift can't be told from the higher harmonics.
    const bool hasDrift = periods >= 2;
    glm::dmat4 products(0);
    products[3][3] = hasDrift ? 0 : 1;
    glm::dvec4 sums(0);
    for (const QPointF point : points) {
        const double ago = end - point.x(), phase = kFullTurn * ago / period;
        const glm::dvec4 shapes(std::cos(phase), std::sin(phase), 1, hasDrift ? ago / length : 0);
        products += glm::outerProduct(shapes, shapes);
        sums += shapes * (point.y() - points.back().y());
    }
    return glm::length(glm::dvec2(glm::inverse(products) * sums));
}

} // namespace meniscus
