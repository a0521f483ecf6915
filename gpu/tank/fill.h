// Puts walls and water into a tank's buffers: the scene's own at the start, or a saved state.
#pragma once

#include "core/tank/seeding.h"
#include "gpu/tank/fields.h"
#include "gpu/tank/tank_state.h"

namespace meniscus::tank {

/// Clears every buffer, builds the walls and makes the starting particles.
void fillFromScene(Fields& fields, const Setup& setup, const Seeding& seeding);

StateRoom roomIn(const Fields& fields);

/// The state must fit that room.
void fillFromState(Fields& fields, const TankState& state);

/// The parts of a state that live on the device.
TankState readState(const Fields& fields);

} // namespace meniscus::tank
