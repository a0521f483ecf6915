#include "core/tank/editing/prism_edits.h"

#include "core/tank/item_values.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

std::vector<glm::dvec2> givenCorners(const Values& item)
{
    const Value profile = item["profile"];
    std::vector<glm::dvec2> corners;
    for (const QList<double>& corner : std::get<PointList>(profile))
        corners.emplace_back(corner[0], corner[1]);
    return corners;
}

QList<double> withoutDust(const glm::dvec2& pair)
{
    return std::get<QList<double>>(asField(inSteps({pair, 0}, 1e-12))).first(2);
}

/// A prism turns about its middle. When an edit of its fields moves that by so much, this shift keeps the
/// rest of it where it was.
Values keptInPlace(const Preset& preset, const Values& edited, const Shape& before,
                   const glm::dvec3& middleMoves)
{
    return shiftedPrism(edited, finelySnapped(preset, before.turn * middleMoves - middleMoves));
}

} // namespace

Value asProfile(const std::vector<glm::dvec2>& corners)
{
    PointList points;
    for (const glm::dvec2& corner : corners)
        points.emplaceBack(withoutDust(corner));
    return points;
}

Value asSpan(double fromZ, double toZ)
{
    return withoutDust({fromZ, toZ});
}

bool spansTank(const Values& item)
{
    return item.contains("profile") && item.value("z", leftOut()) == leftOut();
}

std::vector<glm::dvec3> frontCornersOf(const Values& item, const Shape& shape)
{
    std::vector<glm::dvec3> points;
    for (const glm::dvec2& corner : shape.profile ? givenCorners(item) : std::vector<glm::dvec2>())
        points.push_back(shape.center +
                         shape.turn * glm::dvec3(corner - shape.profile->middle(), shape.halfSize.z));
    return points;
}

Values shiftedPrism(Values item, const glm::dvec3& metres)
{
    std::vector<glm::dvec2> corners = givenCorners(item);
    for (glm::dvec2& corner : corners)
        corner += glm::dvec2(metres);
    item["profile"] = asProfile(corners);
    if (!spansTank(item)) {
        const QList<double> span = std::get<QList<double>>(item["z"]);
        item["z"] = asSpan(span[0] + metres.z, span[1] + metres.z);
    }
    return item;
}

Values resizedPrism(const Preset& preset, const Values& item, int ownAxis, bool isHigh, double metres)
{
    const Shape shape = shapeOfItem(preset, item);
    const double sign = isHigh ? 1 : -1, length = 2 * shape.halfSize[ownAxis];
    const double fixed = shape.center[ownAxis] - sign * length / 2;
    double side = fixed + sign * (length + metres);
    if (shape.turn == glm::dmat3(1))
        side = drawnToWalls(preset, ownAxis, side);
    const double newLength = std::max(sign * (side - fixed), roundStepOf(preset));
    side = fixed + sign * newLength;

    Values resized = item;
    if (ownAxis == 2) {
        resized["z"] = asSpan(std::min(fixed, side), std::max(fixed, side));
    } else {
        std::vector<glm::dvec2> corners = givenCorners(item);
        for (glm::dvec2& corner : corners) {
            // The outermost stay exact, as they may lie on a wall.
            const double share = std::abs(corner[ownAxis] - fixed) / length;
            const double moves = share * sign * (newLength - length);
            corner[ownAxis] += share > 1 - 1e-9 ? moves : finelySnapped(preset, glm::dvec3(moves)).x;
        }
        resized["profile"] = asProfile(corners);
    }
    return keptInPlace(preset, resized, shape, glm::dmat3(sign * (newLength - length) / 2)[ownAxis]);
}

Values prismWithCornerMoved(const Preset& preset, const Values& item, size_t corner, const glm::dvec3& metres)
{
    const Shape shape = shapeOfItem(preset, item);
    const glm::dvec3 by = snapped(preset, metres * shape.turn);
    std::vector<glm::dvec2> corners = givenCorners(item);
    glm::dvec2& moved = corners.at(corner);
    for (int axis = 0; axis < 2; ++axis) {
        moved[axis] += by[axis];
        if (by[axis] != 0 && shape.turn == glm::dmat3(1))
            moved[axis] = drawnToWalls(preset, axis, moved[axis]);
    }
    glm::dvec2 low(HUGE_VAL), high(-HUGE_VAL);
    for (const glm::dvec2& each : corners) {
        low = glm::min(low, each);
        high = glm::max(high, each);
    }
    Values edited = item;
    edited["profile"] = asProfile(corners);
    return keptInPlace(preset, edited, shape, {(low + high) / 2.0 - shape.profile->middle(), 0});
}

} // namespace meniscus::tank
