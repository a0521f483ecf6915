#include "core/tank/shape_edits.h"

#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// The field that places a line or a probe. Null for other items.
const char* pointKeyOf(const Values& item)
{
    return item.contains("anchor") ? "anchor" : item.contains("at") ? "at" : nullptr;
}

glm::dvec3 footOf(const Shape& shape)
{
    return {shape.center.x, bounds(shape).min.y, shape.center.z};
}

glm::dmat3 turnOfAngles(const glm::dvec3& degrees)
{
    const glm::dvec3 radians = glm::radians(degrees);
    return turnAbout({0, 0, radians.z}) * turnAbout({0, radians.y, 0}) * turnAbout({radians.x, 0, 0});
}

/// Two sets of angles give each turn. This is the one whose angles about x and z are the smaller.
glm::dvec3 anglesOf(const glm::dmat3& turn)
{
    const double level = std::hypot(turn[0].x, turn[0].y);
    const double y = std::atan2(-turn[0].z, level);
    if (level < 1e-6) // x and z then turn about the same line
        return glm::degrees(glm::dvec3(std::atan2(-turn[2].y, turn[1].y), y, 0));
    const glm::dvec3 first =
        glm::degrees(glm::dvec3(std::atan2(turn[1].z, turn[2].z), y, std::atan2(turn[0].y, turn[0].x)));
    const auto opposite = [](double degrees) { return degrees - std::copysign(180.0, degrees); };
    const glm::dvec3 second(opposite(first.x), -opposite(first.y), opposite(first.z));
    return std::abs(first.x) + std::abs(first.z) <= 180 + 1e-6 ? first : second;
}

Values resizedMesh(const Preset& preset, Values item, const Shape& shape, const Grip& grip, double metres)
{
    const glm::dvec3 foot = footOf(shape);
    const double reach = glm::distance(grip.point, foot);
    const double scale =
        std::clamp(roundedToDigits(shape.meshScale * std::max(1 + metres / reach, 0.02), 3), 1e-12, 1e9);
    const glm::dvec3 center = foot + (shape.center - foot) * scale / shape.meshScale;
    item["scale"] = scale;
    item["offset"] = asField(finelySnapped(preset, center - scale * shape.meshCenter));
    return item;
}

Values resizedUprightBox(const Preset& preset, Values item, int axis, bool isHigh, double metres)
{
    const char* key = isHigh ? "max" : "min";
    const double least = roundStepOf(preset);
    const double opposite = asPoint(item[isHigh ? "min" : "max"])[axis];
    glm::dvec3 corner = asPoint(item[key]);
    const double side =
        drawnToWalls(preset, axis, snapped(preset, corner[axis] + (isHigh ? metres : -metres)));
    corner[axis] = isHigh ? std::max(side, opposite + least) : std::min(side, opposite - least);
    item[key] = asField(corner);
    return item;
}

} // namespace

std::vector<Grip> gripsOf(const Shape& shape)
{
    std::vector<Grip> grips;
    if (shape.kind != Shape::Kind::Mesh) {
        for (int side = 0; side < 6; ++side) {
            const glm::dvec3 outwards = shape.turn[side / 2] * (side % 2 == 1 ? 1.0 : -1.0);
            grips.push_back({shape.center + outwards * shape.halfSize[side / 2], outwards});
        }
        return grips;
    }
    for (int corner = 0; corner < 8; ++corner) {
        const glm::dvec3 signs = 2.0 * glm::dvec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0;
        const glm::dvec3 point = shape.center + shape.turn * (signs * shape.halfSize);
        if (point != footOf(shape))
            grips.push_back({point, glm::normalize(point - footOf(shape))});
    }
    std::ranges::stable_sort(grips, std::greater(), [](const Grip& grip) { return grip.point.y; });
    grips.resize(std::min<size_t>(grips.size(), 4));
    return grips;
}

Values shiftedItem(const Preset& preset, Values item, const glm::dvec3& metres)
{
    for (const char* key : {"min", "max", "center", "from", "to", "offset"})
        if (item.contains(key))
            item[key] = asField(asPoint(item[key]) + metres);
    if (item.contains("profile"))
        return shiftedPrism(item, metres);
    if (const char* key = pointKeyOf(item))
        item[key] = asField(glm::clamp(asPoint(item[key]) + metres, glm::min(asPoint(item[key]), 0.0),
                                       glm::max(asPoint(item[key]), tankSizeOf(preset))));
    return item;
}

Values turnedItem(const Preset& preset, const Values& item, const Turn& turn)
{
    const char* key = pointKeyOf(item);
    if (turn.degrees == 0 || (!item.contains("shape") && !key))
        return item;
    const glm::dmat3 by = turnAbout(glm::dmat3(1)[turn.axis] * glm::radians(turn.degrees));
    const glm::dvec3 arm = (key ? asPoint(item[key]) : shapeOfItem(preset, item).center) - turn.pivot;
    Values result = shiftedItem(preset, item, finelySnapped(preset, by * arm - arm));
    if (item.contains("shape") && toText(item["shape"]) != "sphere")
        result["rotation"] = asField(inSteps(anglesOf(by * turnOfAngles(rotationOf(item))), 1e-3));
    // Of the items with a velocity, only an inflow has a period and no spin.
    if (item.contains("velocity") && item.contains("start") && !item.contains("spin")) {
        const glm::dvec3 velocity = asPoint(item["velocity"]);
        if (const double speed = glm::length(velocity); speed > 0)
            result["velocity"] =
                asField(inSteps(by * velocity, std::pow(10, std::floor(std::log10(speed)) - 4)));
    }
    return result;
}

Values resizedItem(const Preset& preset, const Values& item, size_t grip, double metres)
{
    const double pull = snapped(preset, metres), least = roundStepOf(preset);
    if (pull == 0 || !item.contains("shape"))
        return item;
    const Shape shape = shapeOfItem(preset, item);
    const std::vector<Grip> grips = gripsOf(shape);
    if (grip >= grips.size())
        return item;
    if (shape.kind == Shape::Kind::Mesh)
        return resizedMesh(preset, item, shape, grips[grip], pull);
    const auto axis = int(grip / 2);
    if (shape.kind == Shape::Kind::Prism)
        return resizedPrism(preset, item, axis, grip % 2 == 1, pull);
    if (shape.kind == Shape::Kind::Box && shape.turn == glm::dmat3(1))
        return resizedUprightBox(preset, item, axis, grip % 2 == 1, pull);

    Values result = item;
    if (shape.kind == Shape::Kind::Sphere || (shape.kind == Shape::Kind::Cylinder && axis != 1)) {
        result["radius"] = roundedToDigits(std::max(shape.halfSize.x + pull, least), 12);
        return result;
    }
    // The fields give the form before its rotation, so it grows both ways there, and then its middle moves.
    const double half = std::max(pull, least - 2 * shape.halfSize[axis]) / 2;
    const bool isBox = shape.kind == Shape::Kind::Box;
    const char *low = isBox ? "min" : "from", *high = isBox ? "max" : "to";
    const glm::dvec3 along =
        isBox ? glm::dmat3(1)[axis] : glm::normalize(asPoint(item[high]) - asPoint(item[low]));
    const glm::dvec3 shift = grips[grip].outwards * half;
    result[low] = asField(asPoint(item[low]) + finelySnapped(preset, shift - along * half));
    result[high] = asField(asPoint(item[high]) + finelySnapped(preset, shift + along * half));
    return result;
}

Values lineWithEndMoved(const Preset& preset, Values line, size_t end, const glm::dvec3& metres)
{
    const char* key = end == 0 ? "at" : "anchor";
    const glm::dvec3 by = snapped(preset, metres);
    glm::dvec3 point = asPoint(line[key]) + by;
    if (end == 1 && by.y != 0 && point.y < kWallPull * tankSizeOf(preset).y)
        point.y = 0;
    line[key] = asField(point);
    return line;
}

} // namespace meniscus::tank
