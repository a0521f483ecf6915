// What a curve holds at each frequency. Its points are by rising time.
#pragma once

#include <QList>
#include <QPointF>

#include <complex>
#include <span>
#include <vector>

namespace meniscus {

/// Without the mean, and from 0 Hz to half the rate of the samples.
struct Spectrum
{
    double step = 0; ///< Hz from one value to the next
    /// A sine of amplitude 1 gives 1 at its peak. The phases are of the first point's time.
    std::vector<std::complex<double>> values;
};

enum class Taper {
    Hann,
    HannSlope, ///< its derivative by time, which tells the frequency that a value has leaked from
};

/// Empty for fewer than four points.
Spectrum spectrumOf(std::span<const QPointF> points, Taper taper = Taper::Hann);

/// Amplitude against frequency, without the mean. A sine of amplitude 1 gives a peak of 1.
QList<QPointF> amplitudeSpectrum(std::span<const QPointF> points);

/// Where the energy of such a spectrum is densest, in Hz, for a record of so many seconds. NaN if it has
/// none.
double peakFrequency(std::span<const QPointF> amplitudes, double seconds);

/// The frequency up to which a chart shows all that matters of such a spectrum. 0 if it is flat.
double reachOf(std::span<const QPointF> amplitudes);

/// With neighbours merged where they are closer than 1e-4 of their frequency, in a way that keeps a sea's
/// energy and a sine's peak.
QList<QPointF> thinnedSpectrum(std::span<const QPointF> amplitudes);

/// The amplitude of the sine of this period that fits the curve's last whole periods best, beside a mean and,
/// from two periods on, a steady drift. NaN without a whole period, or with under four points in each.
double harmonicAmplitude(std::span<const QPointF> points, double period);

} // namespace meniscus
