// What the display knobs put into the tank's picture, and so which of them apply.
#pragma once

#include "core/model/knob.h"
#include "core/tank/quantities.h"
#include "shaders/tank/draw/inspection.h"

#include <array>

namespace meniscus::tank {

struct Layers
{
    explicit Layers(const Values& knobs);

    /// Nothing but the surface shows, so it may bend the light.
    bool isClearWater() const;
    /// Cubes would hide anything but the slice.
    bool hasVoxels() const { return !surface && !particles && !streamlines; }
    bool uses(Range range) const;

    bool surface;
    bool particles;
    bool slice;
    bool streamlines;
    bool liesOnSlice; ///< the streamlines do, in place of its arrows
    bool arrows;
    /// What colours each layer, from kOnSlice on. Null if nothing does, or if it is not shown.
    std::array<const Quantity*, kColoredLayers> colors{};
};

/// These, and then the tank's display knobs and its camera's.
std::vector<Knob> withLookKnobs(std::vector<Knob> knobs);

} // namespace meniscus::tank
