// Writes what the pressure solve is told of the free bodies, and reads its answers, in the grid's units.
#pragma once

#include "core/tank/bodies/body_state.h"
#include "shaders/tank/layout.h"

namespace meniscus::tank {

struct PackedCoupling
{
    std::vector<Floater> floaters;
    std::vector<Patch> patches;
};

/// `felt` has each body's shape as the grid has it.
PackedCoupling packCoupling(const Setup& setup, const std::vector<BodyState>& states,
                            std::span<const Shape> felt);

/// In any pose.
qint64 mostPatches(const Setup& setup);

/// `impulses` has the sums of the collisions with each body, which count in `impulseUnit`.
std::vector<FromWater> unpackCoupling(const Setup& setup, const std::vector<BodyState>& states,
                                      std::span<const Response> responses, std::span<const qint64> impulses,
                                      double impulseUnit);

} // namespace meniscus::tank
