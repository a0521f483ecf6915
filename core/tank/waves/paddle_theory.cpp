#include "core/tank/waves/paddle_theory.h"

#include <numbers>

namespace meniscus::tank {
namespace {

constexpr Phasor kI(0, 1);
/// With this many, the second-order stroke is within about 1% of the series' sum.
constexpr int kModes = 40;
/// Deeper water than this, in radians of the wave, would change nothing but overflow the sums.
constexpr double kDeepEnough = 40;

} // namespace

PaddleTheory::PaddleTheory(const StillWater& water, std::optional<double> hinge, double omega)
    : m_water{std::min(water.depth, kDeepEnough * water.gravity / (omega * omega)), water.gravity},
      m_omega(omega)
{
    if (hinge) {
        m_foot = std::max(*hinge - (water.depth - m_water.depth), 0.0);
        m_slope = 1 / (water.depth - *hinge);
    }
    m_modes = modesOf(omega);
}

std::vector<PaddleTheory::Mode> PaddleTheory::modesOf(double omega) const
{
    const double h = m_water.depth, deep = omega * omega / m_water.gravity;
    std::vector<Mode> modes;
    for (int j = 0; j < kModes; ++j) {
        double root = j * std::numbers::pi;
        for (int i = 0; i < 16 && j > 0; ++i)
            root = j * std::numbers::pi - std::atan(deep * h / root);
        const Phasor k = j == 0 ? Phasor(m_water.waveNumber(omega)) : -kI * root / h;
        modes.push_back({k, kI * deep / k * shapeIntegral(k) / std::cosh(k * h) / normOf(k, omega)});
    }
    return modes;
}

Phasor PaddleTheory::slopeIntegral(Phasor q) const
{
    return m_slope * (std::cosh(q * m_water.depth) - std::cosh(q * m_foot)) / q;
}

Phasor PaddleTheory::shapeIntegral(Phasor q) const
{
    return (std::sinh(q * m_water.depth) - slopeIntegral(q)) / q;
}

Phasor PaddleTheory::normOf(Phasor number, double omega) const
{
    const Phasor tanh = omega * omega / m_water.gravity / number;
    return (m_water.depth * (1.0 - tanh * tanh) + tanh / number) / 2.0;
}

Phasor PaddleTheory::surfaceAt(double x) const
{
    Phasor sum;
    for (const Mode& mode : m_modes)
        sum += mode.surface * std::exp(-kI * mode.number * x);
    return sum;
}

PaddleTheory::SecondOrder PaddleTheory::secondOrder(double x) const
{
    const double g = m_water.gravity, h = m_water.depth, deep = m_omega * m_omega / g;
    const auto potentialOf = [&](const Mode& mode) { return kI * g / m_omega * mode.surface; };

    // Each pair of modes drives the surface, and binds a wave to itself.
    struct Pair
    {
        Phasor number, forcing;
    };
    std::vector<Pair> pairs;
    Phasor surface;
    for (const Mode& a : m_modes) {
        surface -= kI * a.number * a.surface * std::exp(-kI * a.number * x) / 2.0; // as the gauge moves
        for (const Mode& b : m_modes) {
            const Phasor both = potentialOf(a) * potentialOf(b), sum = a.number + b.number;
            const Phasor forcing = kI * m_omega * both *
                                   (2.0 * a.number * b.number + b.number * b.number - 3 * deep * deep) / 2.0;
            const Phasor bound = forcing / (g * (sum * std::tanh(sum * h) - 4 * deep));
            surface -= (2.0 * kI * m_omega * bound + both * (3 * deep * deep - a.number * b.number) / 4.0) /
                       g * std::exp(-kI * sum * x);
            pairs.push_back({sum, forcing});
        }
    }

    // What those waves and the paddle's own travel leave unmet on its face goes into free waves.
    const auto freeWave = [&](Phasor k) {
        Phasor flow;
        for (const Mode& a : m_modes) {
            const Phasor plus = a.number + k, minus = a.number - k;
            flow += potentialOf(a) * a.number *
                    (a.number * (shapeIntegral(plus) + shapeIntegral(minus)) + slopeIntegral(plus) +
                     slopeIntegral(minus)) /
                    (4.0 * std::cosh(a.number * h) * std::cosh(k * h));
        }
        for (const Pair& pair : pairs)
            flow += kI * pair.number * pair.forcing / (g * (pair.number * pair.number - k * k));
        return flow / normOf(k, 2 * m_omega) * 2.0 * m_omega / (g * k);
    };
    const std::vector<Mode> doubled = modesOf(2 * m_omega);
    const Phasor stroke = -freeWave(doubled.front().number) / doubled.front().surface;
    for (const Mode& mode : doubled)
        surface += (freeWave(mode.number) + stroke * mode.surface) * std::exp(-kI * mode.number * x);
    return {stroke, surface};
}

} // namespace meniscus::tank
