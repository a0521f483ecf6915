// Constants of angles.
#pragma once

#include <numbers>

namespace meniscus {

/// Radians in a cycle.
constexpr double kFullTurn = 2 * std::numbers::pi;

} // namespace meniscus
