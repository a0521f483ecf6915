// How the tank itself moves: by the sine of its knobs, and by a table.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

/// Along the tank's own axes. It turns about the middle of its floor.
struct TankMotion
{
    glm::dvec3 gravity; ///< with the tank's own acceleration
    glm::dvec3 spin;    ///< rad/s
    glm::dvec3 change;  ///< of that, in rad/s²
};

/// `angle` is the sine's, in rad. The table's accelerations are their means over a substep of `dt` round that
/// time, so they add up to its velocity however rough it is.
TankMotion tankMotionAt(const Setup& setup, const glm::dvec3& gravity, double angle, double seconds,
                        double dt);

} // namespace meniscus::tank
