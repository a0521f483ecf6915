// What the viewport's handles do to the fields of a prism.
#pragma once

#include "core/model/preset.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// As the fields `profile` and `z`, without the dust that sums of decimal fractions leave.
Value asProfile(const std::vector<glm::dvec2>& corners);
Value asSpan(double fromZ, double toZ);

/// Whether the item is a prism that leaves `z` to the tank.
bool spansTank(const Values& item);

/// Those of the end that faces +z, in the order of the item's field. Any other shape has none.
std::vector<glm::dvec3> frontCornersOf(const Values& item, const Shape& shape);

/// One that spans the tank goes on doing so.
Values shiftedPrism(Values item, const glm::dvec3& metres);
/// With one side of the box round it pulled outwards, which stretches its profile or moves an end.
Values resizedPrism(const Preset& preset, const Values& item, int ownAxis, bool isHigh, double metres);
/// The corner stays in the profile's plane, and lands on the floor or a wall when it comes near.
Values prismWithCornerMoved(const Preset& preset, const Values& item, size_t corner,
                            const glm::dvec3& metres);

} // namespace meniscus::tank
