#include "core/tank/editing/new_items.h"

#include "core/error.h"
#include "core/mesh/mesh.h"
#include "core/model/item_kind.h"
#include "core/tank/editing/body_facts.h"
#include "core/tank/editing/free_room.h"
#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/tank/probes.h"
#include "core/tank/shape_edits.h"
#include "core/text.h"
#include "shaders/tank/layout.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

constexpr double kLightDensity = 500; // kg/m³

/// As high as a box. Its bottom and its top have these shares of the box's length.
Value trapeziumIn(const glm::dvec3& center, const glm::dvec3& half, double bottom, double top)
{
    std::vector<glm::dvec2> corners{{-bottom, -1}, {bottom, -1}, {top, 1}, {-top, 1}};
    for (glm::dvec2& corner : corners)
        corner = glm::dvec2(center) + corner * glm::dvec2(half);
    return asProfile(corners);
}

/// Where a new shape goes: obstacles and drains on the floor, liquid and inflows above it.
Values newForm(const Preset& preset, const QString& list, const QString& kind)
{
    const glm::dvec3 size = tankSizeOf(preset);
    const double share = list == "liquid" ? 0.3 : list == "obstacles" ? 0.17 : 0.1;
    const double shortest = std::min({size.x, size.y, size.z});
    const double cell = cellSizeOf(preset);
    const double radius =
        snapped(preset, glm::dvec3(std::min(std::max(share * shortest, 1.5 * cell), 0.45 * shortest))).x;
    const bool isUpright = list == "obstacles" && kind != "sphere";
    const glm::dvec3 half(radius, isUpright ? snapped(preset, 0.25 * size).y : radius, radius);

    // Each further item of a list stands somewhere else along the tank.
    const double first = list == "drains" ? 0.85 : list == "inflows" ? 0.2 : 0.6;
    const double along = std::fmod(first + 0.382 * double(preset.scene.value(list).size()), 1.0);
    const double height = list == "liquid" || list == "inflows" ? 0.75 : 0;
    const glm::dvec3 center =
        glm::clamp(snapped(preset, size * glm::dvec3(along, height, 0.5)), half, size - half);
    const glm::dvec3 up(0, half.y, 0);
    return {{"min", asField(center - half)},
            {"max", asField(center + half)},
            {"center", asField(center)},
            {"from", asField(center - up)},
            {"to", asField(center + up)},
            {"radius", asPoint(asField(half)).x},
            {"profile", trapeziumIn(center, half, 1, 0.5)},
            {"z", list == "obstacles" ? leftOut() : asSpan(center.z - half.z, center.z + half.z)}};
}

/// About the middle of the tank. It is flat enough to float upright, and in a slice it reaches through.
Values newBodyForm(const Preset& preset)
{
    const glm::dvec3 size = tankSizeOf(preset), center = size / 2.0;
    const double cell = cellSizeOf(preset);
    const bool isSlice = std::round(size.z / cell) <= kMostSliceCells;
    const double room = std::min({size.x, size.y, isSlice ? size.y : size.z});
    const double radius = snapped(preset, std::min(std::max(0.14 * room, 2.5 * cell), 0.3 * room));
    const glm::dvec3 half(snapped(preset, 1.4 * radius), snapped(preset, 0.6 * radius),
                          isSlice ? center.z : radius);
    const glm::dvec3 axis = isSlice ? glm::dvec3(0, 0, half.z) : glm::dvec3(0, half.y, 0);
    return {{"min", asField(center - half)},
            {"max", asField(center + half)},
            {"center", asField(center)},
            {"from", asField(center - axis)},
            {"to", asField(center + axis)},
            {"radius", radius},
            {"profile", trapeziumIn(center, half, 0.5, 1)},
            {"z", asSpan(center.z - half.z, center.z + half.z)}};
}

Values settledBody(const Preset& preset, Values body)
{
    if (toText(body["shape"]) == "sphere") // unlike the others, it can't be cut to the width of a slice
        body["radius"] =
            std::min(std::get<double>(body["radius"]), snapped(preset, 0.45 * tankSizeOf(preset).z));
    return withLightMass(preset,
                         shiftedItem(preset, body, FreeRoom(preset).wayToPlace(shapeOfItem(preset, body))));
}

/// The name of the first selected item that is a solid of these lists, or a line that holds one.
QString selectedName(const Preset& preset, const ItemWish& wish, const QStringList& lists)
{
    for (const ItemRef& ref : wish.selected) {
        if (lists.contains(ref.list))
            return nameOfItem(ref.in(preset.scene));
        if (ref.list == "lines")
            return toText(ref.in(preset.scene)["body"]);
    }
    return {};
}

/// From the body's keel to the floor, on each side of it in turn.
Values newLineFields(const Preset& preset, const ItemWish& wish)
{
    const QStringList bodies = namesIn(preset.scene, "bodies");
    if (bodies.isEmpty())
        throw badInput("A line needs a body to hold, and the scene has none. Add a body first.");
    const ItemRef body{"bodies",
                       std::max<qsizetype>(bodies.indexOf(selectedName(preset, wish, {"bodies"})), 0)};
    const Shape shape = shapeOfItem(preset, body.in(preset.scene));
    const glm::dvec3 keel = shape.center - glm::dvec3(0, shape.center.y - bounds(shape).min.y, 0);
    const auto holdsIt = [&](const Values& line) { return toText(line["body"]) == bodies[body.index]; };
    const auto earlier = std::ranges::count_if(preset.scene.value("lines"), holdsIt);
    glm::dvec3 anchor(keel.x, 0, keel.z);
    anchor[earlier % 4 < 2 ? 0 : 2] += (earlier % 2 == 0 ? -1 : 1) * (keel.y + glm::length(shape.halfSize));
    anchor = glm::clamp(snapped(preset, anchor), glm::dvec3(0), tankSizeOf(preset));
    // The body's weight would stretch it by a tenth.
    const double weight = 9.81 * std::get<double>(automaticValueOf(preset, body, "mass"));
    const double length = std::max(glm::distance(keel, anchor), cellSizeOf(preset));
    return {{"body", bodies[body.index]},
            {"at", asField(inSteps(keel, roundStepOf(preset) / 100))},
            {"anchor", asField(anchor)},
            {"stiffness", roundedToDigits(10 * weight / length, 1)}};
}

Values newProbeFields(const Preset& preset, const ItemWish& wish)
{
    const double along = std::fmod(0.3 + 0.382 * double(preset.scene.value("probes").size()), 1.0);
    const glm::dvec3 size = tankSizeOf(preset);
    const glm::dvec3 at =
        snapped(preset, size * glm::dvec3(0.05 + 0.9 * along, isVerticalProbe(wish.kind) ? 0 : 0.1, 0.5));
    const double length = wish.kind == "volume" ? snapped(preset, 0.2 * size.x) : 0;
    const QStringList solids = solidNames(preset.scene);
    QString target = selectedName(preset, wish, {"obstacles", "bodies"});
    if (target.isEmpty())
        target = solids.value(solids.size() - 1);
    if (wish.kind == "runup" && solids.count(target) != 1)
        throw badInput(
            "A run-up is measured on an obstacle or a body that has a name of its own. Add a beach "
            "first, or name one.");
    const double low = std::min(at.x, size.x - length);
    return {{"at", asField(at)},
            {"min", asField({low, 0, 0})},
            {"max", asField({low + length, size.y, size.z})},
            {"obstacle", solids.count(target) == 1 ? target : QString()}};
}

} // namespace

Values fittedItem(const Preset& preset, const ItemWish& wish, const QString& stem)
{
    const ItemList& list = declaredList(preset, wish.list);
    const Values fitted = list.key == "probes"   ? newProbeFields(preset, wish)
                          : list.key == "lines"  ? newLineFields(preset, wish)
                          : list.key == "bodies" ? newBodyForm(preset)
                                                 : newForm(preset, list.key, wish.kind);
    Values item = defaultValues(findKind(list, wish.kind).fields);
    for (auto [key, value] : item.asKeyValueRange())
        value = wish.given.value(key, fitted.value(key, value));
    if (list.key == "inflows") // as fast as a fall through a twentieth of the tank
        item["velocity"] = asField(snapped(preset, {0, -std::sqrt(tankSizeOf(preset).y), 0}));
    if (!list.kindField.isEmpty())
        item[list.kindField] = wish.kind;
    if (const QString name = nameOfItem(item);
        name.isEmpty() || takenNames(preset.scene, list.key).contains(name))
        item["name"] = freeItemName(preset.scene, list.key, stem);
    return list.key == "bodies" ? settledBody(preset, item) : item;
}

Values withLightMass(const Preset& preset, Values body)
{
    const Shape shape = shapeOfItem(preset, body);
    if (!shape.mesh || shape.mesh->sheetTriangles < shape.mesh->triangles.size()) {
        body["density"] = kLightDensity;
        return body;
    }
    // A hull fills about half of the box round it. A flat sheet gets the mass of a plate.
    const glm::dvec3 sides = glm::max(2.0 * shape.halfSize, 0.1 * glm::length(shape.halfSize));
    body["mass"] = roundedToDigits(0.4 * kLightDensity * sides.x * sides.y * sides.z, 2);
    return body;
}

} // namespace meniscus::tank
