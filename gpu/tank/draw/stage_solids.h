// The solids in a picture of the tank, with their colours, in clusters that a ray can pass over.
#pragma once

#include "core/model/scene_editor.h"
#include "gpu/tank/tank_simulation.h"
#include "shaders/tank/draw/stage.h"

namespace meniscus::tank {

/// Fills in the params' solids and clusters, and returns the shapes in the same order.
std::vector<Body> stageSolids(StageParams& params, const TankSimulation& simulation,
                              const QList<ItemRef>& hidden);

} // namespace meniscus::tank
