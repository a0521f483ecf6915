#include "core/signals/dispersion.h"

#include <cmath>

namespace meniscus {

double StillWater::waveNumber(double omega) const
{
    const double deep = omega * omega * depth / gravity;
    if (deep == 0)
        return 0;
    // Eckart's guess is within 5%, from where Newton's method needs four steps.
    double kh = deep / std::sqrt(std::tanh(deep));
    for (int i = 0; i < 5; ++i) {
        const double t = std::tanh(kh);
        kh -= (kh * t - deep) / (t + kh * (1 - t * t));
    }
    return kh / depth;
}

double StillWater::groupSpeed(double omega) const
{
    const double k = waveNumber(omega), t = std::tanh(k * depth);
    return k == 0 ? std::sqrt(gravity * depth) : gravity * (t + k * depth * (1 - t * t)) / (2 * omega);
}

} // namespace meniscus
