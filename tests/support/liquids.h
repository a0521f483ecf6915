// Scenes of viscous and capillary liquids that have exact answers. They have cells of 1 cm, and their liquids
// are scaled to suit.
#pragma once

#include "tests/support/flume.h"

namespace meniscus::test {

constexpr double kCell = 0.01;
constexpr double kSlice = 2 * kCell;

/// Further knobs for sized(), of a liquid of 1000 kg/m³. The viscosity is kinematic.
QString liquidOf(double viscosity, double tension, double contactAngle = 90);
QString gravityOf(const glm::dvec3& gravity);

/// The mean of the square of the particles' way from their middle, along each axis, in m².
glm::dvec3 secondMoments(const TankRig& rig);

struct Ringing
{
    double period;
    double decay; ///< in 1/s
};

/// Of a curve that starts at a crest, from its next three turning points.
Ringing ringingOf(const Curve& curve);

/// Lets a weightless drop go that is stretched along y by a tenth. In a slice it is a cylinder.
Ringing ringingOfDrop(double radius, double viscosity, double tension, bool isSlice);

/// The height that a weightless half drop comes to on a floor, over that of the cap at this angle. The floor
/// is the tank's, or an obstacle that is `floor` thick.
double heightOverCap(double radius, double degrees, double floor, bool isSlice);

/// The amplitude of a deep wave of so many cells, over that at its start, against ω₀t. `share` is νk²/ω₀.
Curve fadingWave(int cells, double share, bool isCapillary, double until);

} // namespace meniscus::test
