#include "core/tank/waves/harmonics.h"

#include "core/angles.h"

#include <numbers>

namespace meniscus::tank {

double easedRise(double share)
{
    return (1 - std::cos(std::numbers::pi * std::clamp(share, 0.0, 1.0))) / 2;
}

double valueOf(Phasor phasor, double angle)
{
    return phasor.real() * std::cos(angle) - phasor.imag() * std::sin(angle);
}

Harmonic harmonicOf(const PaddleSite& site, double omega, Phasor wave)
{
    const PaddleTheory theory = site.theoryAt(omega);
    const Phasor stroke = wave / Phasor(0, theory.gain());
    return {omega, stroke, stroke * theory.surfaceAt(site.gauge)};
}

PaddleSignal signalOf(const std::vector<Harmonic>& harmonics, const std::function<double(double)>& envelope)
{
    const auto sumOf =
        [&, shared = std::make_shared<const std::vector<Harmonic>>(harmonics)](Phasor Harmonic::* part) {
            return [shared, envelope, part](double seconds) {
                const double share = envelope(seconds);
                double sum = 0;
                for (size_t i = 0; i < shared->size() && share > 0; ++i)
                    sum += valueOf((*shared)[i].*part, (*shared)[i].omega * seconds);
                return share * sum;
            };
        };
    return {sumOf(&Harmonic::stroke), sumOf(&Harmonic::surface)};
}

double jonswapAt(double share, double gamma)
{
    const double apart = (share - 1) / (share < 1 ? 0.07 : 0.09);
    return std::exp(-1.25 / std::pow(share, 4)) / std::pow(share, 5) *
           std::pow(gamma, std::exp(-apart * apart / 2));
}

double highestShare(double period, const PaddleSite& site)
{
    constexpr double kLeastCellsInWave = 8;
    const double k = kFullTurn / (kLeastCellsInWave * site.cellSize);
    const double omega = std::sqrt(site.water.gravity * k * std::tanh(k * site.water.depth));
    return std::clamp(omega * period / kFullTurn, 1.25, kHighestShare);
}

} // namespace meniscus::tank
