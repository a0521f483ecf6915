#include "core/tank/liquid_terms.h"

#include <glm/geometric.hpp>

namespace meniscus::tank {

LiquidTerms::LiquidTerms(const Settings& settings)
    : viscosity(settings.viscosity / settings.density), tension(settings.surfaceTension / settings.density)
{
    const double cell = settings.cellSize, gravity = glm::length(settings.gravity);
    cellReynolds = viscosity > 0 ? cell * std::sqrt(gravity * cell + tension / cell) / viscosity : HUGE_VAL;
    cellBond = tension > 0 ? gravity * cell * cell / tension : HUGE_VAL;
    hasStress = cellReynolds < kMostCellReynolds || settings.roughness > 0;
    viscosity = hasStress ? viscosity : 0;
    tension = cellBond < kMostCellBond ? tension : 0;
}

} // namespace meniscus::tank
