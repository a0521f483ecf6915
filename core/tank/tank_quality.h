// The tank's quality levels, which are numbers of cells.
#pragma once

#include "core/model/simulation_type.h"

namespace meniscus::tank {

/// A level keeps the tank a whole number of cells, and scales the step with the cell.
std::vector<QualityLevel> qualityLevels();

/// Refines a preset that is sized for a software device. One with a finer grid has chosen it, and keeps it.
Values knobsOnHardware(const Preset& preset);

} // namespace meniscus::tank
