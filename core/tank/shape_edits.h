// What the viewport's handles do to the fields of an item.
#pragma once

#include "core/model/scene_editor.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// The middles of a shape's six sides. A mesh keeps its proportions, and has its four highest corners.
std::vector<Grip> gripsOf(const Shape& shape);

/// A probe stops at the walls, where it is still valid. Of a line, the anchor moves, as its other end is the
/// body's.
Values shiftedItem(const Preset& preset, Values item, const glm::dvec3& metres);
/// An inflow's velocity turns with it.
Values turnedItem(const Preset& preset, const Values& item, const Turn& turn);
/// The opposite side stays, but a radius grows about the middle, and a mesh from the ground that it stands
/// on.
Values resizedItem(const Preset& preset, const Values& item, size_t grip, double metres);

/// End 0 is the one at the body, and 1 the anchor, which stops at the floor and lands on it when it comes
/// near.
Values lineWithEndMoved(const Preset& preset, Values line, size_t end, const glm::dvec3& metres);

} // namespace meniscus::tank
