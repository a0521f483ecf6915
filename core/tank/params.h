// Writes what the kernels are told, from the settings, the surroundings and the substep. Nothing else does.
#pragma once

#include "core/tank/grid_layout.h"
#include "core/tank/rig.h"

namespace meniscus::tank {

/// One substep, or a solve that moves nothing.
struct Substep
{
    int solveKind = kClosingSolve;
    float dt = 0;            ///< s
    float lastDt = 0;        ///< s, of the substep before; 0 at the start
    float knownTopSpeed = 0; ///< m/s, where no gather finds it
    float impulseUnit = 0;
    bool expectsPockets = true;
    uint particleCount = 0; ///< before the arrivals
};

/// Whether the pressure is solved for on the black cells alone. Bodies need that, whatever the solver.
inline bool eliminatesRed(Solver solver, uint features)
{
    return solver == Solver::Mgpcg || (features & kFreeBodies) != 0;
}

Params paramsOf(const Setup& setup, const GridLayout& layout, const Surroundings& surroundings,
                const Substep& substep);

} // namespace meniscus::tank
