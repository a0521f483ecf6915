// Shapes as the fields of scene items.
#pragma once

#include "core/model/knob_table.h"
#include "core/model/simulation_type.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

constexpr double kMaxCoordinate = 1e6; // m

template <typename Item>
KnobBuilder addPoint(KnobTable<Item>& t, glm::dvec3 Item::* member, const char* key, const char* label)
{
    return t.add(member, key, label, {0, 0, 0}).unit("m").limits(-kMaxCoordinate, kMaxCoordinate).required();
}

/// A kind for each shape, with the fields `before`, the shape's own, then those `after`.
std::vector<ItemKind> shapeKinds(const std::vector<Knob>& before, const std::vector<Knob>& after);

/// The same, with the field by which a mesh may be a sheet. Any other item's mesh is a solid.
std::vector<ItemKind> obstacleKinds(const std::vector<Knob>& before, const std::vector<Knob>& after);

/// Throws for a shape that has no inside. A prism without `z` spans the tank's width.
Shape readShape(const Values& item, double tankWidth);

} // namespace meniscus::tank
