#include "core/tank/editing/free_room.h"

#include "core/tank/item_values.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

constexpr int kPlacesEachWay = 12;

std::vector<Shape> shapesIn(const Preset& preset, const QStringList& lists)
{
    std::vector<Shape> shapes;
    for (const QString& list : lists)
        for (const Values& item : preset.scene.value(list))
            shapes.push_back(shapeOfItem(preset, item));
    return shapes;
}

bool areApart(const Shape& shape, const Shape& other, double gap)
{
    const Box a = bounds(shape), b = bounds(other);
    return glm::any(glm::greaterThan(glm::max(a.min - b.max, b.min - a.max), glm::dvec3(gap))) ||
           signedDistance(other, shape.center) > glm::length(shape.halfSize) + gap;
}

/// 0, 1, -1, 2, -2 and so on.
int outwards(int count)
{
    return (count + 1) / 2 * (count % 2 == 1 ? 1 : -1);
}

} // namespace

FreeRoom::FreeRoom(const Preset& preset)
    : m_preset(preset),
      m_solids(shapesIn(preset, {"obstacles", "bodies", "inflows"})),
      m_liquid(shapesIn(preset, {"liquid"}))
{
}

bool FreeRoom::holds(Shape shape, const glm::dvec3& metres) const
{
    const double gap = roundStepOf(m_preset);
    shape.center += metres;
    const Box box = bounds(shape);
    const glm::dvec3 beyond = glm::max(-box.min, box.max - tankSizeOf(m_preset));
    for (int axis = 0; axis < 3; ++axis)
        if (metres[axis] != 0 && beyond[axis] > 1e-3 * gap)
            return false;
    return std::ranges::all_of(m_solids, [&](const Shape& solid) { return areApart(shape, solid, gap); });
}

double FreeRoom::waterLevelAt(const glm::dvec3& place) const
{
    double level = 0;
    for (const Shape& liquid : m_liquid) {
        const Box box = bounds(liquid);
        // Water that starts in the air has no surface to float on.
        if (signedDistance(liquid, {place.x, roundStepOf(m_preset), place.z}) <= 0)
            level = std::max(level, box.max.y);
    }
    return level;
}

glm::dvec3 FreeRoom::wayToPlace(const Shape& shape) const
{
    const glm::dvec3 size = tankSizeOf(m_preset), half = bounds(shape).max - shape.center;
    const double step = roundStepOf(m_preset);
    // In round steps, of which the outermost still keep it within the walls.
    const glm::dvec3 least = glm::ceil((half - shape.center) / step - 1e-6) * step;
    const glm::dvec3 most = glm::max(glm::floor((size - half - shape.center) / step + 1e-6) * step, least);
    const auto wayTo = [&](const glm::dvec3& place) {
        return glm::clamp(snapped(m_preset, place - shape.center), least, most);
    };
    const glm::dvec3 stride = size / (2.0 * kPlacesEachWay + 1);
    for (int up = 0; up < 2 * kPlacesEachWay; ++up) {
        for (int across = 0; across <= 2 * kPlacesEachWay; ++across) {
            for (int along = 0; along <= 2 * kPlacesEachWay; ++along) {
                glm::dvec3 place = size / 2.0 + stride * glm::dvec3(outwards(along), 0, outwards(across));
                place.y = std::max(waterLevelAt(place), half.y) + up * stride.y;
                if (holds(shape, wayTo(place)))
                    return wayTo(place);
            }
        }
    }
    return wayTo(size * glm::dvec3(0.5, 1, 0.5));
}

} // namespace meniscus::tank
