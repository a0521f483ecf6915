// Which of a real liquid's terms can matter on a grid. The others are left out, and cost nothing.
#pragma once

#include "core/tank/tank_settings.h"

namespace meniscus::tank {

/// Above this Reynolds number of a cell, the transfer's own smoothing is several times the viscosity.
constexpr double kMostCellReynolds = 500;
/// Above this Bond number of a cell, a whole meniscus lies within half of one.
constexpr double kMostCellBond = 4;

struct LiquidTerms
{
    explicit LiquidTerms(const Settings& settings);

    /// At the speed of the shortest wave that the grid holds.
    double cellReynolds;
    double cellBond;

    bool hasStress;   ///< of viscosity, or of the wall law
    double viscosity; ///< kinematic, in m²/s; 0 if it is left out
    double tension;   ///< over the density, in m³/s²; 0 if it is left out
};

} // namespace meniscus::tank
