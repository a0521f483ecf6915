// Particles that a script puts in place of the scene's.
#pragma once

#include "core/tank/tank_setup.h"
#include "shaders/tank/layout.h"

#include <span>

namespace meniscus::tank {

/// In cells, and numbered in their order. Throws for one that the tank can't hold, and names it. Both lists
/// are equally long, in m and m/s.
std::vector<Position> placeGivenWater(const Setup& setup, const std::vector<Shape>& solids,
                                      std::span<const vec3> positions, std::span<const vec3> velocities);

} // namespace meniscus::tank
