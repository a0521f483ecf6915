#include "core/tank/drivers.h"

#include "core/angles.h"
#include "core/tank/substeps.h"

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace meniscus::tank {
namespace {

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

void Prescribed::takeOver(const Prescribed& before, double seconds)
{
    const Shape was = before.obstacle.at(seconds), now = obstacle.at(seconds);
    lag = before.lag + (was.center - now.center);
    turnLag = before.turnLag;
    if (was.turn == now.turn)
        return;
    // An edit may turn it further than the quarter turn that turnBetween() can tell.
    const glm::dquat back = glm::quat_cast(before.at(seconds).turn * glm::transpose(now.turn));
    const glm::dquat shortest = back.w < 0 ? -back : back;
    turnLag = glm::angle(shortest) * glm::axis(shortest);
}

Placement Prescribed::at(double seconds) const
{
    const Shape shape = obstacle.at(seconds);
    return {shape.center + lag, turnLag == glm::dvec3(0) ? shape.turn : turnAbout(turnLag) * shape.turn};
}

void Prescribed::advance(double dt, const Settings& settings)
{
    const double way = glm::length(lag) + glm::length(turnLag) * glm::length(obstacle.shape.halfSize);
    const double left = std::max(1 - glideSpeed(settings) * dt / std::max(way, 1e-30), 0.0);
    lag *= left;
    turnLag *= left;
}

double Prescribed::topSpeed(double seconds, const Settings& settings) const
{
    const Motion& motion = obstacle.motion;
    const double radius =
        glm::distance(obstacle.shape.center, obstacle.pivot()) + glm::length(obstacle.shape.halfSize);
    const bool glides = lag != glm::dvec3(0) || turnLag != glm::dvec3(0);
    return glm::length(motion.velocity) + kFullTurn * motion.frequency * glm::length(motion.swing) +
           spinSpeed(obstacle) + (glides ? glideSpeed(settings) : 0) +
           obstacle.path.topSpeed(obstacle.period.elapsed(seconds - settings.step),
                                  obstacle.period.elapsed(seconds + settings.step), radius);
}

void Carried::advance(double dt, const Settings& /*settings*/)
{
    placement = std::exchange(next, {}).value_or(
        Placement{placement.center + dt * motion.linear, turnAbout(dt * motion.angular) * placement.turn});
}

void Wavemaker::feel(double rise, double seconds, const Settings& settings)
{
    const PaddleSignal& signal = plan->signal;
    if (!plan->absorber)
        return;
    if (signal.surface) {
        absorbed.surprise = rise - signal.surface(seconds);
        return;
    }
    const double span = 0.05 / plan->absorber->omega();
    const auto plannedAt = [&](double later) {
        return signal.stroke ? signal.stroke(seconds + later)
                             : -amplitude * std::cos(angle + kFullTurn * settings.waveFrequency * later);
    };
    const double before = plannedAt(-span), now = plannedAt(0), after = plannedAt(span);
    absorbed.surprise = rise - plan->absorber->surfaceFor((after - before) / (2 * span),
                                                          (after - 2 * now + before) / (span * span));
}

double Wavemaker::strokeAt(double seconds) const
{
    return absorbed.stroke +
           (plan->signal.stroke ? plan->signal.stroke(seconds) : amplitude * (1 - std::cos(angle)));
}

Placement Wavemaker::at(double seconds) const
{
    if (!plan->hinge)
        return {{plan->position + strokeAt(seconds), 0, 0}};
    return {{plan->position, *plan->hinge, 0},
            turnAbout({0, 0, -std::atan(strokeAt(seconds) / (plan->level - *plan->hinge))})};
}

void Wavemaker::advance(double dt, const Settings& settings)
{
    const double ramp =
        std::max(settings.waveStrength, amplitude) * settings.waveFrequency / kPaddleRampPeriods * dt;
    amplitude += std::clamp(settings.waveStrength - amplitude, -ramp, ramp);
    angle += kFullTurn * settings.waveFrequency * dt;
    if (plan->absorber && dt > 0)
        absorbed = plan->absorber->after(absorbed, dt);
}

double Wavemaker::topSpeed(double seconds, const Settings& settings) const
{
    const double planned =
        plan->signal.stroke ? plan->signal.topSpeed(seconds - settings.step, seconds + settings.step)
                            : kFullTurn * settings.waveFrequency * std::max(amplitude, settings.waveStrength);
    return (planned + std::abs(absorbed.speed)) * plan->topLeverage;
}

} // namespace meniscus::tank
