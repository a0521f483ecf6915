// The liquids that the window offers, and what it tells of one in a scene.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

KnobMenu liquidMenu();

/// The scene's Reynolds, Weber and Bond numbers, and which effects its grid resolves.
QString liquidSummary(const Setup& setup);

} // namespace meniscus::tank
