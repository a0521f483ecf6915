// Finds the obstacles, inflows, drains and probes that can't do what the user most likely meant.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

QStringList sceneWarnings(const Setup& setup);

} // namespace meniscus::tank
