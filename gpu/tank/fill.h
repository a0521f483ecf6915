// Puts water into a tank's buffers: the scene's own at the start, or a saved state.
#pragma once

#include "core/tank/seeding.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"
#include "gpu/tank/tank_state.h"

namespace meniscus::tank {

/// Makes the starting particles. The context must have been told the settings.
void fillFromScene(Context& context, Particles& particles, const Setup& setup, const Seeding& seeding);

StateRoom roomIn(const GridLayout& layout, const Particles& particles);

/// The state must fit that room.
void fillFromState(Context& context, Particles& particles, MacGrid& grid, const TankState& state);

/// The parts of a state that live on the device. `lastDt` is 0 before the first substep.
TankState readState(const Context& context, const Particles& particles, const MacGrid& grid, float lastDt);

} // namespace meniscus::tank
