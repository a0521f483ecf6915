// A paddle's motion as a sum of sines, and the spectrum that seas and groups take them from.
#pragma once

#include "core/tank/waves/paddle_signal.h"

namespace meniscus::tank {

/// The paddle takes so many periods to start.
constexpr double kRisePeriods = 2;
/// Of the peak's frequency. All but 2% of a sea's energy lies between them.
constexpr double kLowestShare = 0.6, kHighestShare = 2.5;

struct Harmonic
{
    double omega;
    Phasor stroke;
    Phasor surface;
};

/// From 0 at 0 to 1 at 1, with no jump in its slope.
double easedRise(double share);
double valueOf(Phasor phasor, double angle);
/// Of the wave with this phasor at the paddle.
Harmonic harmonicOf(const PaddleSite& site, double omega, Phasor wave);
/// Their sum's stroke and surface, each times the envelope.
PaddleSignal signalOf(const std::vector<Harmonic>& harmonics, const std::function<double(double)>& envelope);
/// The shape of the spectrum (Hasselmann et al. 1973), at a share of the peak's frequency.
double jonswapAt(double share, double gamma);
/// Of the peak's frequency, that the grid still carries.
double highestShare(double period, const PaddleSite& site);

} // namespace meniscus::tank
