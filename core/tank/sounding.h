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
/// In the middle of the far end.
Sounding soundingAtOutlet(const Setup& setup);

} // namespace meniscus::tank
