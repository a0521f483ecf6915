#include "core/tank/substeps.h"

#include "core/error.h"
#include "core/tank/liquid_terms.h"

#include <glm/geometric.hpp>

#include "core/text.h"
#include <cmath>

namespace meniscus::tank {

namespace {

/// With this many in a period, a load's mean over any part of it is within 2%.
constexpr double kSubstepsInPeriod = 32;
/// With fewer, a row is a mean over so much of a period that it loses a tenth of the amplitude.
constexpr double kLeastStepsInPeriod = 4;

QString stepFor(double frequency)
{
    return exactNumber(roundedToDigits(1 / (kSubstepsInPeriod * frequency), 1));
}

} // namespace

double paceOf(double topSpeed, double bulkSpeed)
{
    // Spray flies freely, and finds what it hits along its whole path.
    constexpr double kSprayLeeway = 2;
    return std::max(topSpeed / kSprayLeeway, std::min(bulkSpeed, topSpeed));
}

int countSubsteps(const Setup& setup, double seconds, double secondsLeft, double topSpeed)
{
    const Settings& settings = setup.settings;
    const double forcing = setup.fastestForcing(seconds, seconds + secondsLeft);
    if (secondsLeft * kSubstepsInPeriod * forcing > kMaxSubsteps)
        throw runFailed(
            QString("A motion at %1 Hz needs more than %2 substeps in a step. Lower time.step to %3.")
                .arg(forcing)
                .arg(kMaxSubsteps)
                .arg(stepFor(forcing)));

    // The fastest particle, sped up by gravity, travels (v + g·dt)·dt. This is 1/dt where that meets the
    // limit.
    const double gravity = glm::length(settings.gravity);
    const double reach = settings.maxCfl * settings.cellSize;
    const double travelRate = (topSpeed + std::sqrt(topSpeed * topSpeed + 4 * gravity * reach)) / (2 * reach);
    // Calm water has a limit too: the shortest wave, with ω² = πg/Δx, is stable only while ω·dt < 2.
    // Capillary waves are smoothed, so that the fastest has about ω² = σ/ρΔx³.
    const double capillarity = LiquidTerms(settings).tension / (settings.cellSize * settings.cellSize);
    const double waveRate = 2 * std::sqrt((gravity + capillarity / 2) / settings.cellSize);

    const double count =
        std::ceil(secondsLeft * std::max({travelRate, waveRate, kSubstepsInPeriod * forcing}) - 1e-9);
    if (std::isfinite(topSpeed) && count <= kMaxSubsteps)
        return std::max(int(count), 1);
    throw runFailed(
        QString("The simulation diverged, or its step is far too long: at a top speed of %1 m/s, a step "
                "needs more than %2 substeps. Lower time.step, time.max_cfl or pressure.tolerance.")
            .arg(topSpeed, 0, 'g', 3)
            .arg(kMaxSubsteps));
}

QStringList stepWarnings(const Setup& setup)
{
    const double forcing = setup.fastestForcing(0, TimeTable::kMaxValue);
    if (setup.settings.step * forcing * kLeastStepsInPeriod <= 1)
        return {};
    return {QString("The substeps follow a motion at %1 Hz, but the rows of the metrics are too far apart to "
                    "show it. "
                    "Lower time.step to %2.")
                .arg(forcing)
                .arg(stepFor(forcing))};
}

double gentleSpeed(const Settings& settings)
{
    constexpr double kLeastGravity = 2; // so that the hand works without any
    return 0.6 * std::sqrt(std::max(glm::length(settings.gravity), kLeastGravity) * settings.size.y);
}

} // namespace meniscus::tank
