#include "core/tank/tank_motion.h"
#include "core/angles.h"

#include <glm/glm.hpp>

namespace meniscus::tank {

TankMotion tankMotionAt(const Setup& setup, const glm::dvec3& gravity, double angle, double seconds,
                        double dt)
{
    const Settings& settings = setup.settings;
    const double rate = kFullTurn * settings.motionFrequency;
    const double sine = std::sin(angle + glm::radians(settings.motionPhase));
    const double cosine = std::cos(angle + glm::radians(settings.motionPhase));
    const double roll = glm::radians(settings.roll);
    const glm::dmat3 rolled = turnAbout({0, 0, roll * sine});
    const glm::dvec3 felt = gravity + glm::dvec3(settings.sway * rate * rate * sine, 0, 0);
    const glm::dvec3 spin(0, 0, roll * rate * cosine), change(0, 0, -roll * rate * rate * sine);
    const MotionTable& table = setup.motion;
    if (!table.isGiven())
        return {felt * rolled, spin, change};

    // The water starts with the tank's own velocity, so there is no jolt at time 0.
    const double from = std::max(seconds - dt / 2, 0.0), to = seconds + dt / 2;
    const glm::dvec3 acceleration = (table.velocityAt(to) - table.velocityAt(from)) / (to - from);
    const glm::dvec3 tableSpin = table.ownSpinAt(seconds) * rolled;
    const glm::dvec3 tableChange = (table.ownSpinAt(to) - table.ownSpinAt(from)) / (to - from) * rolled;
    return {(felt - acceleration) * (table.turnAt(seconds) * rolled), spin + tableSpin,
            change + tableChange + glm::cross(tableSpin, spin)};
}

} // namespace meniscus::tank
