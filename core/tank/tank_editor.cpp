#include "core/tank/tank_editor.h"

#include "core/error.h"
#include "core/tank/item_values.h"
#include "core/tank/shape_edits.h"
#include "core/tank/shape_fields.h"
#include "core/tank/shape_outline.h"
#include "core/tank/tank_recipes.h"
#include "core/tank/tank_setup.h"

#include <QRegularExpression>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

const ItemList& declaredList(const Preset& preset, const QString& key)
{
    return *std::ranges::find(preset.type->scene, key, &ItemList::key);
}

const std::vector<Knob>& declaredFields(const ItemList& list, const QString& kind)
{
    return std::ranges::find(list.kinds, kind, &ItemKind::name)->fields;
}

bool probeNames(const Values& probe, const QString& obstacle)
{
    return !obstacle.isEmpty() && toText(probe.value("obstacle", QString())) == obstacle;
}

/// Where a new shape goes: obstacles and drains on the floor, liquid and inflows above it.
Values newForm(const Preset& preset, const QString& list, const QString& kind)
{
    const glm::dvec3 size = tankSizeOf(preset);
    const double share = list == "liquid" ? 0.3 : list == "obstacles" ? 0.17 : 0.1;
    const double shortest = std::min({size.x, size.y, size.z});
    const double cell = std::get<double>(preset.knobs["grid.cell_size"]);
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
    return {{"min", asField(center - half)}, {"max", asField(center + half)},
            {"center", asField(center)},     {"from", asField(center - up)},
            {"to", asField(center + up)},    {"radius", asPoint(asField(half)).x}};
}

Values newProbeFields(const Preset& preset, const QString& kind)
{
    const double along = std::fmod(0.3 + 0.382 * double(preset.scene.value("probes").size()), 1.0);
    const glm::dvec3 share(0.05 + 0.9 * along, kind == "height" ? 0 : 0.1, 0.5);
    const QStringList obstacles = namesIn(preset.scene, "obstacles");
    const bool hasTarget = !obstacles.isEmpty() && obstacles.count(obstacles.last()) == 1;
    return {{"at", asField(snapped(preset, share * tankSizeOf(preset)))},
            {"obstacle", hasTarget ? obstacles.last() : QString()}};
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
            {"inflows", {"Inflows", "Inflow", Solid, {0x35b37e}}},
            {"drains", {"Drains", "Drain", Region, {0xb072e0}}},
            {"probes", {"Probes", "Probe", Marker, {0xf0762b}}}};
        return looks[list];
    }

    glm::dvec3 roomSize(const Preset& preset) const override { return tankSizeOf(preset); }

    std::vector<Knob> fields(const Preset& preset, const ItemRef& ref) const override
    {
        const ItemList& list = declaredList(preset, ref.list);
        std::vector<Knob> knobs = declaredFields(list, toText(ref.in(preset.scene)[list.kindField]));
        const glm::dvec3 size = tankSizeOf(preset);
        for (Knob& knob : knobs) {
            if (knob.key == "radius")
                KnobBuilder(knob).logSlider(std::min({size.x, size.y, size.z}) / 100,
                                            std::max({size.x, size.y, size.z}) / 2);
            if (knob.key == "obstacle") {
                knob.type = Knob::Type::Choice;
                knob.choices = QStringList("tank") + namesIn(preset.scene, "obstacles");
                knob.choices.removeDuplicates();
                knob.help = "What it measures on: the tank, or an obstacle that has a name.";
            }
        }
        return knobs;
    }

    Values newItem(const Preset& preset, const QString& list, const QString& kind) const override
    {
        const ItemList& declared = declaredList(preset, list);
        const bool isProbe = list == "probes";
        const Values fitted = isProbe ? newProbeFields(preset, kind) : newForm(preset, list, kind);
        Values item = defaultValues(declaredFields(declared, kind));
        for (auto [key, value] : item.asKeyValueRange())
            value = fitted.value(key, value);
        if (list == "inflows") // as fast as a fall through a twentieth of the tank
            item["velocity"] = asField(snapped(preset, {0, -std::sqrt(tankSizeOf(preset).y), 0}));
        item[declared.kindField] = kind;
        item["name"] = freeItemName(preset.scene, list, isProbe ? kind : look(list).itemLabel.toLower());
        return item;
    }

    glm::dvec3 roomForCopies(const Preset& preset, const QList<ItemRef>& refs) const override
    {
        const double length = tankSizeOf(preset).x;
        double sum = 0;
        for (const ItemRef& ref : refs)
            sum += outline(preset, ref, 0).value_or(Outline()).anchor.x;
        const bool isOnTheRight = sum > double(refs.size()) * length / 2;
        return {(isOnTheRight ? -0.15 : 0.15) * length, 0, 0};
    }

    Values copyOf(const Preset& preset, const ItemRef& ref) const override
    {
        static const QRegularExpression number("\\d+$");
        Values copy = ref.in(preset.scene);
        const QString stem = nameOfItem(copy).remove(number);
        copy["name"] =
            freeItemName(preset.scene, ref.list, stem.isEmpty() ? look(ref.list).itemLabel.toLower() : stem);
        return copy;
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

    std::vector<Recipe> recipes(const Preset& preset) const override { return tankRecipes(preset); }

    std::optional<Outline> outline(const Preset& preset, const ItemRef& ref, double seconds) const override
    {
        const Values item = ref.in(preset.scene);
        if (ref.list == "probes") {
            if (!item.contains("at"))
                return {};
            Outline probe{asPoint(item["at"])};
            const glm::dvec3 at = probe.anchor;
            const bool isGauge = toText(item["kind"]) == "height";
            probe.lines = {{{at.x, 0, at.z}, {at.x, isGauge ? tankSizeOf(preset).y : at.y, at.z}}};
            return probe;
        }
        try {
            const auto outlined = [&](const Shape& shape, bool moves) {
                return Outline{.anchor = shape.center,
                               .lines = outlineOf(shape),
                               .moves = moves,
                               .turns = shape.kind != Shape::Kind::Sphere || ref.list == "inflows",
                               .grips = gripsOf(shape),
                               .size = 2.0 * shape.halfSize};
            };
            if (ref.list != "obstacles")
                return outlined(readShape(item), false);
            const Obstacle obstacle = readScene({{ref.list, {item}}}).obstacles.front();
            const Motion& motion = obstacle.motion;
            return outlined(
                obstacle.at(seconds),
                glm::length(motion.velocity) + glm::length(motion.swing) + glm::length(motion.spin) > 0);
        } catch (const Error&) {
            return {};
        }
    }

    Scene replaced(Scene scene, const ItemRef& ref, const Values& item) const override
    {
        const QString before = nameOfItem(ref.in(scene));
        const QString after = nameOfItem(item);
        const bool tankWasFree = !namesIn(scene, "obstacles").contains("tank");
        scene[ref.list][ref.index] = item;
        if (ref.list != "obstacles" || before == after || !scene.contains("probes"))
            return scene;
        for (Values& probe : scene["probes"]) {
            if (tankWasFree && after == "tank" && probeNames(probe, after)) {
                probe["obstacle"] = QString(); // it meant the tank itself, and still does
            } else if (probeNames(probe, before)) {
                if (after.isEmpty())
                    throw badInput(
                        QString("The probe \"%1\" finds this obstacle by its name. Give it one, or "
                                "remove the probe first.")
                            .arg(nameOfItem(probe)));
                probe["obstacle"] = after;
            }
        }
        return scene;
    }

    Scene removed(Scene scene, const QList<ItemRef>& refs) const override
    {
        QList<ItemRef> lastFirst = refs;
        std::ranges::sort(lastFirst, std::greater(), &ItemRef::index);
        QStringList obstacles;
        for (const ItemRef& ref : std::as_const(lastFirst))
            if (const Values item = scene[ref.list].takeAt(ref.index); ref.list == "obstacles")
                obstacles.append(nameOfItem(item));
        for (const QString& name : std::as_const(obstacles))
            if (scene.contains("probes"))
                scene["probes"].removeIf([&](const Values& probe) { return probeNames(probe, name); });
        return scene;
    }
};

} // namespace

const SceneEditor& tankEditor()
{
    static const TankEditor editor;
    return editor;
}

} // namespace meniscus::tank
