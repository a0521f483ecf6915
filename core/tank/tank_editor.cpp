#include "core/tank/tank_editor.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/tank/bodies/lines.h"
#include "core/tank/editing/body_facts.h"
#include "core/tank/editing/item_links.h"
#include "core/tank/editing/new_items.h"
#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/tank/shape_edits.h"
#include "core/tank/shape_outline.h"
#include "core/tank/tank_recipes.h"
#include "core/tank/tank_setup.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

std::optional<Outline> outlineOfProbe(const Preset& preset, const Values& probe)
{
    if (probe.contains("min")) {
        const Shape box = boxShape({asPoint(probe["min"]), asPoint(probe["max"])});
        return Outline{.anchor = box.center, .lines = outlineOf(box)};
    }
    if (!probe.contains("at"))
        return {};
    const glm::dvec3 at = asPoint(probe["at"]);
    const double top = isVerticalProbe(toText(probe["kind"])) ? tankSizeOf(preset).y : at.y;
    return Outline{.anchor = at, .lines = {{{at.x, 0, at.z}, {at.x, top, at.z}}}};
}

Outline outlineOfLine(const Values& item)
{
    const Line line = lineAlone(item);
    return {.anchor = line.anchor, .lines = {pathOf(line, line.at)}, .ends = {line.at, line.anchor}};
}

class TankEditor : public SceneEditor
{
public:
    ListLook look(const QString& list) const override
    {
        using enum ListLook::Style;
        static const QMap<QString, ListLook> looks{
            {"liquid", {"Liquid", "Liquid", Start, {0x3d9bf0}}},
            {"obstacles", {"Obstacles", "Obstacle", Solid, {0xc79a62}}},
            {"bodies", {"Bodies", "Body", Solid, {0xe0503f}}},
            {"lines", {"Lines", "Line", Cord, {0xe873b3}}},
            {"inflows", {"Inflows", "Inflow", Solid, {0x35b37e}}},
            {"drains", {"Drains", "Drain", Region, {0xb072e0}}},
            {"probes", {"Probes", "Probe", Marker, {0xf0762b}}}};
        return looks[list];
    }

    glm::dvec3 roomSize(const Preset& preset) const override { return tankSizeOf(preset); }

    std::vector<Knob> fields(const Preset& preset, const ItemRef& ref) const override
    {
        std::vector<Knob> knobs = kindOf(ref.in(preset.scene), declaredList(preset, ref.list)).fields;
        const glm::dvec3 size = tankSizeOf(preset);
        for (Knob& knob : knobs) {
            if (knob.key == "radius")
                KnobBuilder(knob).logSlider(std::min({size.x, size.y, size.z}) / 100,
                                            std::max({size.x, size.y, size.z}) / 2);
            if (knob.key == "length")
                KnobBuilder(knob).slider(0, glm::length(size));
            if (knob.key == "body")
                KnobBuilder(knob).choices(namesIn(preset.scene, "bodies"));
            if (knob.key == "obstacle") {
                const bool mayBeTank = toText(ref.in(preset.scene)["kind"]) != "runup";
                KnobBuilder(knob).choices(QStringList(mayBeTank, "tank") + solidNames(preset.scene));
                knob.label = "Measures on";
                knob.choices.removeDuplicates();
                if (mayBeTank)
                    knob.help = "What it measures on: the tank, a body, or an obstacle that has a name.";
            }
        }
        return knobs;
    }

    Values newItem(const Preset& preset, const ItemWish& wish) const override
    {
        return fittedItem(preset, wish,
                          wish.list == "probes" ? wish.kind : look(wish.list).itemLabel.toLower());
    }

    Values withField(const Preset& preset, const ItemRef& ref, const QString& key,
                     const Value& value) const override
    {
        Values item = ref.in(preset.scene);
        if (ref.list == "bodies")
            return bodyWith(preset, ref, key, value);
        if (ref.list == "lines" && key == "body")
            return retiedTo(preset, item, toText(value));
        item[key] = value;
        // A side is the tank's own.
        if (key == "side" && toText(value) != "all")
            item["obstacle"] = QString();
        if (key == "obstacle" && item.contains("side") && solidNames(preset.scene).contains(toText(value)))
            item["side"] = QString("all");
        return item;
    }

    Value automaticValue(const Preset& preset, const ItemRef& ref, const QString& key) const override
    {
        return automaticValueOf(preset, ref, key);
    }

    ItemSummary summary(const Preset& preset, const ItemRef& ref) const override
    {
        return summaryOf(preset, ref);
    }

    Values moved(const Preset& preset, const Values& item, const glm::dvec3& metres) const override
    {
        const glm::dvec3 by = snapped(preset, metres);
        if (by == glm::dvec3(0))
            return item;
        return shiftedItem(preset, item, by);
    }

    Values turned(const Preset& preset, const Values& item, const Turn& turn) const override
    {
        return turnedItem(preset, item, turn);
    }

    Values resized(const Preset& preset, const Values& item, size_t grip, double metres) const override
    {
        return resizedItem(preset, item, grip, metres);
    }

    Values withEndMoved(const Preset& preset, const Values& item, size_t end,
                        const glm::dvec3& metres) const override
    {
        return item.contains("profile") ? prismWithCornerMoved(preset, item, end, metres)
                                        : lineWithEndMoved(preset, item, end, metres);
    }

    std::vector<Recipe> recipes(const Preset& preset) const override { return tankRecipes(preset); }

    std::optional<Outline> outline(const Preset& preset, const ItemRef& ref, double seconds) const override
    {
        const Values item = ref.in(preset.scene);
        if (ref.list == "probes")
            return outlineOfProbe(preset, item);
        try {
            if (ref.list == "lines")
                return outlineOfLine(item);
            const auto outlined = [&](const Shape& shape, bool moves) {
                return Outline{.anchor = shape.center,
                               .lines = outlineOf(shape),
                               .moves = moves,
                               .turns = shape.kind != Shape::Kind::Sphere || ref.list == "inflows",
                               .grips = gripsOf(shape),
                               .size = 2.0 * shape.halfSize,
                               .ends = frontCornersOf(item, shape),
                               .areFaces = shape.kind == Shape::Kind::Prism};
            };
            if (ref.list != "obstacles")
                return outlined(shapeOfItem(preset, item), false);
            const Obstacle obstacle = readScene({{ref.list, {item}}}, tankSizeOf(preset).z).obstacles.front();
            return outlined(obstacle.at(seconds), obstacle.moves());
        } catch (const Error&) {
            return {};
        }
    }

    Scene replaced(const Preset& preset, const ItemRef& ref, const Values& item) const override
    {
        return withReplaced(preset.scene, ref, item, tankSizeOf(preset).z);
    }

    Scene removed(const Scene& scene, const QList<ItemRef>& refs) const override
    {
        return withRemoved(scene, refs);
    }

    Scene duplicated(const Preset& preset, const QList<ItemRef>& refs) const override
    {
        return withDuplicated(preset, refs);
    }

    QString otherList(const QString& list) const override
    {
        return list == "obstacles" ? "bodies" : list == "bodies" ? "obstacles" : "";
    }

    Scene converted(const Preset& preset, const QList<ItemRef>& refs) const override
    {
        return withConverted(preset, refs);
    }
};

} // namespace

const SceneEditor& tankEditor()
{
    static const TankEditor editor;
    return editor;
}

} // namespace meniscus::tank
