// The water that the scene puts on a vertical line.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

/// As heights over the tank's floor, in m. Where the line is dry, both are the ground's.
struct Sounding
{
    double bed = 0;
    double level = 0;

    double depth() const { return level - bed; }
    bool operator==(const Sounding&) const = default;
};

/// Of the lowest water there, at the start. It needs no sampled meshes.
Sounding soundingAt(const Setup& setup, double x, double z);
/// The level of that sounding, or the underside of a solid that dips into it. An elevation is measured from
/// there.
double surfaceAt(const Setup& setup, double x, double z, const Sounding& still);
/// Across the far end, where the water is deepest, or if it is dry, where the bed is lowest.
Sounding soundingAtOutlet(const Setup& setup);

/// What the grid can't tell of the ground, as thin walls close no volume. Each is a y, or 0 for none.
struct ThinGround
{
    double bed = 0;
    double sheet = 0; ///< the lowest over a dry bed, which may be a beach or a roof
};

/// Of the obstacles that stand still, once the meshes are sampled.
ThinGround thinGroundAt(const Setup& setup, double x, double z);

} // namespace meniscus::tank
