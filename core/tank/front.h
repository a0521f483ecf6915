// Finds how far the water on the floor reaches.
#pragma once

#include <span>

namespace meniscus::tank {

/// `density` is the densest floor cell of each slice across x. The answer is in cells: the far end of the
/// wet stretch that holds most water, so that a drop which has landed ahead of it doesn't count.
double frontOfWater(std::span<const float> density);

} // namespace meniscus::tank
