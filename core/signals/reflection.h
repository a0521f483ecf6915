// Tells the waves that travel towards +x from those that come back, by least squares over a row of gauges
// (Mansard and Funke 1980).
#pragma once

#include "core/profile/metric.h"

#include <QStringList>

#include <cmath>
#include <span>

namespace meniscus {

constexpr size_t kFewestGauges = 3;

struct GaugeRecord
{
    QString name;
    WaveGauge gauge;
    QList<QPointF> elevations; ///< against time
};

/// Heights are in m. What can't be told is NaN.
struct Reflection
{
    /// Of the incident waves and of the reflected ones.
    struct Heights
    {
        double incident = NAN;
        double reflected = NAN;

        double coefficient() const { return reflected / incident; }
    };

    QStringList gauges{};
    QString note{}; ///< why figures are missing, or what to doubt in them
    double peakPeriod = NAN;
    Heights hm0{}; ///< over all frequencies that the gauges resolve
    /// Of a regular wave with the energy from half to one and a half times the peak's frequency.
    Heights firstHarmonic{};
    double resolvedShare = NAN; ///< of the gauges' variance, at frequencies that their spacing resolves
    double misfitShare = NAN;   ///< of that, which the two trains of waves don't explain
    /// Amplitudes against frequency. The first two are NaN where the spacing is singular.
    QList<QPointF> incident{}, reflected{};
    QList<QPointF> measured{}; ///< the root mean square over the gauges
};

/// The records are of one run, and end at one time. There must be at least one.
Reflection separateWaves(std::span<const GaugeRecord> records);

} // namespace meniscus
