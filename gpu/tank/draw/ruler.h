// The ruler in the tank, and the profiles of the flow along it.
#pragma once

#include "core/profile/chart.h"
#include "gpu/tank/draw/flow_sampler.h"

namespace meniscus::tank {

/// In metres. They are never the same.
std::array<glm::dvec3, 2> rulerEnds(const Setup& setup, const Values& knobs);

/// Of velocity, pressure and vorticity. Their values are NaN out of the water.
std::vector<Chart> profilesAlong(std::array<glm::dvec3, 2> ends, double seconds, FlowSampler& sampler);

} // namespace meniscus::tank
