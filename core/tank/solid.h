// One thing that stands in the tank: a shape, what it is to the water, and what moves it.
#pragma once

#include "core/tank/drivers.h"

namespace meniscus::tank {

struct Solid
{
    enum class Role {
        Obstacle,
        Body,
        Paddle,
        Nozzle, ///< water leaves it at `jet`
        Drain,  ///< it removes the water, and is no obstacle to the grid
    };

    Role role;
    Shape shape; ///< as the user sees it, about the driver's anchor
    Driver driver;
    glm::dvec3 spin{0};     ///< 0 along each axis that it never turns about
    bool isThrough = false; ///< of a body: it reaches through both z sides
    Period period{};        ///< of a nozzle or a drain
    glm::dvec3 jet{0};      ///< m/s

    Placement placementAt(double seconds) const;
    /// A copy whose driver has been moved on.
    Solid after(double dt, const Settings& settings) const;
    double topSpeed(double seconds, const Settings& settings) const;

    Shape seenAt(double seconds) const;
    /// As the grid has it: a thick one reaches through the tank's sides that it lies on.
    Shape feltAt(double seconds, const Setup& setup) const;
};

/// In the order of the device's list: the obstacles, the bodies, the wave paddle and any wall under its
/// hinge, the inflows' nozzles, then the drains.
std::vector<Solid> solidsOf(const Setup& setup);

} // namespace meniscus::tank
