// The lift that still water would give a body. It makes up for the grid's blur, and for the surface that a
// seam hides from the pressure.
#pragma once

#include "core/tank/bodies/body_state.h"
#include "core/tank/bodies/hull.h"

namespace meniscus::tank {

class StillLift
{
public:
    StillLift(const FreeBody& body, double cellSize);

    /// Fills in the level and the lift of what the state is to tell the water.
    void tell(const FreeBody& body, BodyState& state, const glm::dvec3& gravity, double density) const;
    /// Takes the level that the water answers with. It rises by at most `furthest`, which is endless at the
    /// start.
    static void take(const FreeBody& body, BodyState& state, const FromWater& water, const glm::dvec3& up,
                     double furthest);

private:
    double m_cellSize;
    uint m_kind = kWholeLift;
    Hull m_hull;
};

} // namespace meniscus::tank
