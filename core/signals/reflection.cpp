#include "core/signals/reflection.h"

#include "core/angles.h"
#include "core/profile/chart.h"
#include "core/signals/curve_statistics.h"
#include "core/signals/dispersion.h"
#include "core/signals/spectrum.h"

#include <algorithm>

namespace meniscus {
namespace {

using Complex = std::complex<double>;

/// The determinant of the least squares, over its largest possible value. Two gauges have sin²(k·Δx), and
/// this is that at Goda and Suzuki's limits, 0.05 and 0.45 wavelengths apart.
constexpr double kLeastDeterminant = 0.095;
/// By which the depths may differ. A long wave's length then errs by about 1%.
constexpr double kDepthTolerance = 0.05;
/// Of the variance. With less, a height would be more than 10% too low.
constexpr double kLeastResolvedShare = 0.8;
constexpr double kDoubtfulMisfit = 0.05;
/// In a shorter record, the window spreads the peak into the mean and into the second harmonic.
constexpr double kFewestPeriods = 3;

/// The squares of amplitudes, at one frequency or summed over several.
struct Energies
{
    double measured = 0; ///< the mean over the gauges
    double resolved = 0; ///< the same, or 0 where the spacing is singular
    double incident = 0;
    double reflected = 0;
    double misfit = 0;

    void add(const Energies& other)
    {
        measured += other.measured;
        resolved += other.resolved;
        incident += other.incident;
        reflected += other.reflected;
        misfit += other.misfit;
    }
};

struct GaugeSpectra
{
    double x = 0;
    Spectrum plain, slope;
};

/// Fits a·exp(−ikx) + b·exp(ikx) to the gauges' values at one frequency.
Energies fitTrains(std::span<const GaugeSpectra> gauges, size_t index, const StillWater& water)
{
    const auto count = double(gauges.size());
    Energies energies;
    double leak = 0;
    for (const GaugeSpectra& gauge : gauges) {
        energies.measured += std::norm(gauge.plain.values[index]) / count;
        leak += std::imag(gauge.slope.values[index] * std::conj(gauge.plain.values[index])) / count;
    }
    // The window spreads a wave over neighbouring frequencies, whose wavelengths are not its own. Fitting
    // with those would show a reflection where there is none, so take the frequency that it came from (Auger
    // and Flandrin's reassignment).
    const double omega = kFullTurn * double(index) * gauges.front().plain.step - leak / energies.measured;
    if (!(omega > 0))
        return energies;
    const double k = water.waveNumber(omega);
    Complex overlap, forward, backward;
    for (const GaugeSpectra& gauge : gauges) {
        const Complex phase = std::polar(1.0, k * gauge.x);
        overlap += phase * phase / count;
        forward += gauge.plain.values[index] * phase / count;
        backward += gauge.plain.values[index] * std::conj(phase) / count;
    }
    const double determinant = 1 - std::norm(overlap);
    if (!(determinant >= kLeastDeterminant))
        return energies;
    const Complex a = (forward - overlap * backward) / determinant;
    const Complex b = (backward - std::conj(overlap) * forward) / determinant;
    const double explained = std::real(std::conj(a) * forward + std::conj(b) * backward);
    return {energies.measured, energies.measured, std::norm(a), std::norm(b),
            std::max(energies.measured - explained, 0.0)};
}

/// `variance` is the gauges' mean one. The spectra only share it out, as their window favours the middle.
void sumUp(Reflection& found, std::span<const GaugeSpectra> gauges, const StillWater& water, double variance)
{
    Energies all, first;
    const double reach = reachOf(found.measured);
    for (qsizetype i = 0; i < found.measured.size(); ++i) {
        const double frequency = found.measured[i].x();
        const Energies energies = fitTrains(gauges, size_t(i), water);
        all.add(energies);
        if (std::abs(frequency * found.peakPeriod - 1) <= 0.5)
            first.add(energies);
        if (frequency > reach)
            continue;
        found.incident.append({frequency, energies.resolved > 0 ? std::sqrt(energies.incident) : NAN});
        found.reflected.append({frequency, energies.resolved > 0 ? std::sqrt(energies.reflected) : NAN});
    }
    found.measured.resize(found.incident.size());
    const auto heightsOf = [&](const Energies& sum, double deviations) -> Reflection::Heights {
        if (sum.resolved < kLeastResolvedShare * sum.measured)
            return {};
        return {deviations * std::sqrt(variance * sum.incident / all.measured),
                deviations * std::sqrt(variance * sum.reflected / all.measured)};
    };
    found.hm0 = heightsOf(all, 4);
    found.firstHarmonic = heightsOf(first, 2 * std::numbers::sqrt2);
    found.resolvedShare = all.resolved / all.measured;
    found.misfitShare = all.misfit / all.resolved;
}

QString doubtAbout(const Reflection& found, const StillWater& water)
{
    const double length = kFullTurn / water.waveNumber(kFullTurn / found.peakPeriod);
    if (std::isnan(found.hm0.incident + found.firstHarmonic.incident))
        return QString(
                   "This spacing resolves only %1% of the waves. Put gauges %2 m and %3 m from the first.")
            .arg(std::floor(100 * found.resolvedShare))
            .arg(length / 10, 0, 'g', 3)
            .arg(length / 4, 0, 'g', 3);
    if (found.misfitShare > kDoubtfulMisfit)
        return QString("Two trains of small waves leave %1% unexplained. Take steady waves, and gauges with "
                       "nothing between them.")
            .arg(std::round(100 * found.misfitShare));
    return {};
}

} // namespace

Reflection separateWaves(std::span<const GaugeRecord> records)
{
    Reflection found;
    const auto refuse = [&](const QString& note) { return Reflection{found.gauges, note}; };
    StillWater water{0, records.front().gauge.gravity};
    Interval depths{INFINITY, 0};
    qsizetype count = records.front().elevations.size(); // a gauge that was added later has fewer
    for (const GaugeRecord& record : records) {
        found.gauges.append(record.name);
        water.depth += record.gauge.depth / double(records.size());
        depths = {std::min(depths.from, record.gauge.depth), std::max(depths.to, record.gauge.depth)};
        count = std::min(count, record.elevations.size());
    }
    if (depths.from <= 0 || water.gravity <= 0)
        return refuse("Each gauge must stand in water, under gravity.");
    if (depths.length() > kDepthTolerance * water.depth)
        return refuse(
            QString("The water is from %1 to %2 m deep at these gauges. Take some over a level bed.")
                .arg(depths.from, 0, 'g', 3)
                .arg(depths.to, 0, 'g', 3));

    std::vector<GaugeSpectra> gauges;
    double variance = 0, seconds = 0;
    for (const GaugeRecord& record : records) {
        const std::span<const QPointF> points = pointsWithin(record.elevations, {}).last(size_t(count));
        gauges.push_back({record.gauge.x, spectrumOf(points), spectrumOf(points, Taper::HannSlope)});
        variance += std::pow(statisticsOf(points).deviation, 2) / double(records.size());
        seconds = points.empty() ? 0 : points.back().x() - points.front().x();
    }
    for (size_t i = 0; i < gauges.front().plain.values.size(); ++i) {
        double sum = 0;
        for (const GaugeSpectra& gauge : gauges)
            sum += std::norm(gauge.plain.values.at(i));
        found.measured.append(
            {double(i) * gauges.front().plain.step, std::sqrt(sum / double(gauges.size()))});
    }
    found.peakPeriod = 1 / peakFrequency(found.measured, seconds);
    if (!(seconds >= kFewestPeriods * found.peakPeriod))
        return refuse("This time holds fewer than three waves. Take a longer one.");
    sumUp(found, gauges, water, variance);
    found.note = doubtAbout(found, water);
    return found;
}

} // namespace meniscus
