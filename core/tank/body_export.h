// The bodies in their poses and the lines, as one .vtp file.
#pragma once

#include "core/export/capture.h"
#include "core/tank/solid_list.h"

namespace meniscus::tank {

Capture captureBodies(const TankScene& scene, const SolidList& solids);

} // namespace meniscus::tank
