// Where a body can start: within the tank's walls, and clear of the other solids.
#pragma once

#include "core/model/preset.h"
#include "core/tank/shape.h"

namespace meniscus::tank {

/// It errs on the safe side, and takes a mesh as the box round it.
class FreeRoom
{
public:
    explicit FreeRoom(const Preset& preset);

    /// Whether the shape is clear once it has been moved by so much. Along an axis that it doesn't move on,
    /// it may go on reaching through the walls.
    bool holds(Shape shape, const glm::dvec3& metres) const;

    /// The move that sets the shape into the water's surface, or onto a dry floor, as near to the middle as
    /// there is room. Failing that it leads to a higher place, and at last to the top of the tank.
    glm::dvec3 wayToPlace(const Shape& shape) const;

private:
    double waterLevelAt(const glm::dvec3& place) const;

    const Preset& m_preset;
    std::vector<Shape> m_solids;
    std::vector<Shape> m_liquid;
};

} // namespace meniscus::tank
