#include "core/tank/substeps.h"

#include "core/error.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace meniscus::tank {

int countSubsteps(const Settings& settings, double secondsLeft, double topSpeed)
{
    // The fastest particle, sped up by gravity, travels (v + g·dt)·dt. This is 1/dt where that meets the
    // limit.
    const double gravity = glm::length(settings.gravity);
    const double reach = settings.maxCfl * settings.cellSize;
    const double travelRate = (topSpeed + std::sqrt(topSpeed * topSpeed + 4 * gravity * reach)) / (2 * reach);
    // Calm water has a limit too: the shortest wave, with ω² = πg/Δx, is stable only while ω·dt < 2.
    const double waveRate = 2 * std::sqrt(gravity / settings.cellSize);

    const double count = std::ceil(secondsLeft * std::max(travelRate, waveRate) - 1e-9);
    if (std::isfinite(topSpeed) && count <= kMaxSubsteps)
        return std::max(int(count), 1);
    throw runFailed(
        QString("The simulation diverged, or its step is far too long: at a top speed of %1 m/s, a step "
                "needs more than %2 substeps. Lower time.step, time.max_cfl or pressure.tolerance.")
            .arg(topSpeed, 0, 'g', 3)
            .arg(kMaxSubsteps));
}

double gentleSpeed(const Settings& settings)
{
    constexpr double kLeastGravity = 2; // so that the hand works without any
    return 0.6 * std::sqrt(std::max(glm::length(settings.gravity), kLeastGravity) * settings.size.y);
}

} // namespace meniscus::tank
