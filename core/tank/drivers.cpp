#include "core/tank/drivers.h"

#include "core/tank/substeps.h"
#include <glm/glm.hpp>
#include <numbers>

namespace meniscus::tank {
namespace {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr double kPaddleRampPeriods = 2;

double glideSpeed(const Settings& settings)
{
    return 0.6 * gentleSpeed(settings);
}

double spinSpeed(const Obstacle& obstacle)
{
    // Only what lies off the axis moves, so a long shaft is no faster than a short one.
    const glm::dvec3 spin = glm::radians(obstacle.motion.spin);
    double speed = 0;
    for (int axis = 0; axis < 3; ++axis)
        speed += std::pow(
            glm::length(glm::cross(spin, obstacle.shape.turn[axis])) * obstacle.shape.halfSize[axis], 2);
    return std::sqrt(speed);
}

} // namespace

Placement Prescribed::at(double seconds) const
{
    const Shape shape = obstacle.at(seconds);
    return {shape.center + lag, shape.turn};
}

void Prescribed::advance(double dt, const Settings& settings)
{
    lag *= std::max(1 - glideSpeed(settings) * dt / std::max(glm::length(lag), 1e-30), 0.0);
}

double Prescribed::topSpeed(const Settings& settings) const
{
    const Motion& motion = obstacle.motion;
    return glm::length(motion.velocity) + kTurn * motion.frequency * glm::length(motion.swing) +
           spinSpeed(obstacle) + (lag == glm::dvec3(0) ? 0 : glideSpeed(settings));
}

void Carried::advance(double dt, const Settings& /*settings*/)
{
    placement = std::exchange(next, {}).value_or(
        Placement{placement.center + dt * motion.linear, turnAbout(dt * motion.angular) * placement.turn});
}

Placement Wavemaker::at(double /*seconds*/) const
{
    return {{amplitude * (1 - std::cos(angle)), 0, 0}};
}

void Wavemaker::advance(double dt, const Settings& settings)
{
    const double ramp =
        std::max(settings.waveStrength, amplitude) * settings.waveFrequency / kPaddleRampPeriods * dt;
    amplitude += std::clamp(settings.waveStrength - amplitude, -ramp, ramp);
    angle += kTurn * settings.waveFrequency * dt;
}

double Wavemaker::topSpeed(const Settings& settings) const
{
    return kTurn * settings.waveFrequency * std::max(amplitude, settings.waveStrength);
}

} // namespace meniscus::tank
