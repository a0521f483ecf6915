// The tank's particles and grid, as files for ParaView in SI units.
#pragma once

#include "core/export/capture.h"

namespace meniscus::tank {

class TankSimulation;

/// In the order of their ids, so that one state always gives one file.
Capture captureParticles(const TankSimulation& tank);

Capture captureGrid(const TankSimulation& tank);

} // namespace meniscus::tank
