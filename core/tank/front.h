// Finds how far the water on the floor reaches.
#pragma once

#include <span>

namespace meniscus::tank {

/// The floor is wet under a film of this share of a cell, which is one layer of the default particles. Water
/// runs over a dry floor as a tongue that is thinner than a liquid cell.
constexpr double kWetDensity = 0.125;

/// `density` is the densest floor cell of each slice across x. The answer is in cells: the far end of the
/// wet stretch that holds most water, so that a drop which has landed ahead of it doesn't count.
double frontOfWater(std::span<const float> density);

} // namespace meniscus::tank
