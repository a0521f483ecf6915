#include "core/tank/waves/paddle_signal.h"

#include "core/angles.h"
#include "core/table/smooth_curve.h"
#include "core/tank/waves/harmonics.h"

#include <random>

namespace meniscus::tank {
namespace {

/// The amplitude of Stokes' second harmonic, over the square of the first's.
double boundShare(const StillWater& water, double omega)
{
    const double k = water.waveNumber(omega), tanh = std::tanh(k * water.depth);
    return k * (3 - tanh * tanh) / (4 * tanh * tanh * tanh);
}

/// How the wedge that a flap sweeps differs from a piston's slab, to a long wave.
struct Sweep
{
    double fullness = 1; ///< its mean thickness, over the stroke
    double lead = 1;     ///< how far the parts that push the water go, over that mean
    double bias = 0;     ///< m². It pushes nearer the surface, so its waves are higher by this times k²
};

/// `level` is over the bed.
Sweep sweepUnder(const PaddleSite& site, double level)
{
    constexpr int kRows = 200;
    if (!site.hinge)
        return {};
    double mean = 0, square = 0, moment = 0;
    for (int row = 0; row < kRows; ++row) {
        const double y = level * (row + 0.5) / kRows;
        const double share = std::max(y - *site.hinge, 0.0) / (site.water.depth - *site.hinge);
        mean += share / kRows;
        square += share * share / kRows;
        moment += share * y * y / kRows;
    }
    return {mean, square / (mean * mean), (moment / mean - level * level / 3) / 2};
}

} // namespace

PaddleSignal regularSignal(const Settings& settings, const PaddleSite& site)
{
    const double omega = kFullTurn / settings.wavePeriod, amplitude = settings.waveHeight / 2;
    const Harmonic first = harmonicOf(site, omega, amplitude);
    // With over a quarter of the first harmonic the trough gets a hump, and the theory no longer holds.
    const double bound = boundShare(site.water, omega) * amplitude, trust = 0.25 / std::max(bound, 0.25);
    const PaddleTheory::SecondOrder second = site.theoryAt(omega).secondOrder(site.gauge);
    // A steep wave carries more energy for its height than the paddle's work grows by. This is to third order
    // in deep water, and small in any other.
    const Phasor stroke =
        first.stroke * (1 + 9.0 / 8 * std::pow(site.water.waveNumber(omega) * amplitude, 2));
    const Phasor square = trust * first.stroke * first.stroke;
    const auto twoOrders = [omega, rise = kRisePeriods * settings.wavePeriod](Phasor once, Phasor twice) {
        return [=](double seconds) {
            const double share = easedRise(seconds / rise);
            return share * (valueOf(once, omega * seconds) + share * valueOf(twice, 2 * omega * seconds));
        };
    };
    const double single = std::abs(stroke), twofold = std::abs(square * second.stroke);
    return {.stroke = twoOrders(stroke, square * second.stroke),
            .surface = twoOrders(first.surface, square * second.surface),
            .topSpeed = [=](double, double) { return omega * (single + 2 * twofold); },
            .omega = omega,
            .least = -single - twofold,
            .most = single + twofold,
            .crest = amplitude * (1 + trust * bound)};
}

PaddleSignal seaSignal(const Settings& settings, const PaddleSite& site)
{
    // A hundred waves tell frequencies this far apart from each other, so any hundred have the whole
    // spectrum. Each lies at random in its band, so the sea never repeats.
    constexpr double kBand = 1.0 / 40, kScatter = 0.8;
    // In standard deviations: what a thousand waves reach.
    constexpr double kExtreme = 3.8;
    std::mt19937 random(settings.seed);
    const auto draw = [&] { return std::ldexp(double(random()), -32); };
    const double peak = kFullTurn / settings.wavePeriod;
    std::vector<Harmonic> harmonics;
    double variance = 0;
    for (int band = 0; kLowestShare + band * kBand <= highestShare(settings.wavePeriod, site); ++band) {
        const double middle = kLowestShare + band * kBand, energy = jonswapAt(middle, settings.waveGamma);
        const double omega = peak * (middle + kScatter * kBand * (draw() - 0.5));
        harmonics.push_back(harmonicOf(site, omega, std::polar(std::sqrt(2 * energy), kFullTurn * draw())));
        variance += energy;
    }
    double strokes = 0, speeds = 0;
    for (Harmonic& harmonic : harmonics) {
        for (Phasor* part : {&harmonic.stroke, &harmonic.surface})
            *part *= settings.waveHeight / (4 * std::sqrt(variance));
        strokes += std::norm(harmonic.stroke) / 2;
        speeds += std::norm(harmonic.omega * harmonic.stroke) / 2;
    }
    PaddleSignal signal = signalOf(harmonics, [rise = kRisePeriods * settings.wavePeriod](double seconds) {
        return easedRise(seconds / rise);
    });
    signal.topSpeed = [top = kExtreme * std::sqrt(speeds)](double, double) { return top; };
    signal.omega = 1.1 * peak; // the middle of its energy
    signal.most = kExtreme * std::sqrt(strokes);
    signal.least = -signal.most;
    signal.crest = kExtreme * settings.waveHeight / 4;
    return signal;
}

/// The paddle passes the flow that runs under a solitary wave, whose profile is of third order (Grimshaw
/// 1971).
PaddleSignal solitarySignal(const Settings& settings, const PaddleSite& site)
{
    constexpr double kHalfSpan = 4; // outside it, the wave has 0.1% of its height
    constexpr int kPieces = 400;
    const double h = site.water.depth, e = std::max(settings.waveHeight / h, 1e-9);
    const double decay = std::sqrt(3 * e / 4) * (1 - 5 * e / 8 + 71 * e * e / 128) / h;
    const double speed = std::sqrt(site.water.gravity * h * (1 + e - e * e / 20 - 3 * e * e * e / 70));
    const auto riseAt = [&](double phase) {
        const double flank = std::pow(std::tanh(phase), 2), hump = 1 - flank;
        return h * e * hump * (1 - e * flank * (0.75 - e * (0.625 - 1.2625 * hump)));
    };
    const Sweep still = sweepUnder(site, h);
    const double length = 2 * kHalfSpan / (decay * kPieces);
    const auto riseOf = [&](double piece) { return riseAt(piece * length * decay - kHalfSpan); };
    std::vector<double> times{0}, strokes{0};
    for (int i = 0; i < kPieces; ++i) {
        // The water moves on by this much while that length of the wave passes it.
        const double way = length * riseOf(i + 0.5) / h;
        times.push_back(times.back() + (length + still.lead * way) / speed);
        strokes.push_back(strokes.back() + way);
    }
    // A flap leans least if it starts as far back as it ends in front.
    const double upright = site.hinge ? strokes.back() / 2 : 0;
    for (int i = 0; i <= kPieces; ++i) {
        const double slope = (riseOf(i + 0.5) - riseOf(i - 0.5)) / length;
        strokes[i] =
            (strokes[i] - upright + still.bias * slope / h) / sweepUnder(site, h + riseOf(i)).fullness;
    }
    const auto curve = std::make_shared<const SmoothCurve>(times, strokes);
    return {.stroke = [=](double seconds) { return curve->at(seconds); },
            .topSpeed = [=](double from, double to) { return curve->topRate(from, to); },
            .omega = decay * speed,
            .least = curve->range().first,
            .most = curve->range().second,
            .crest = settings.waveHeight};
}

} // namespace meniscus::tank
