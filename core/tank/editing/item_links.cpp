#include "core/tank/editing/item_links.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/tank/editing/free_room.h"
#include "core/tank/editing/new_items.h"
#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/tank/shape_edits.h"
#include "core/tank/shape_fields.h"
#include "core/tank/tank_editor.h"

#include <QRegularExpression>

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// Whether the field of a probe or a line holds this name.
bool refersTo(const Values& item, const char* field, const QString& name)
{
    return !name.isEmpty() && toText(item.value(field, QString())) == name;
}

/// Unlike a loop over scene[list], it adds no empty list.
template <typename Change>
void changeEach(Scene& scene, const char* list, const Change& change)
{
    if (scene.contains(list))
        std::ranges::for_each(scene[list], change);
}

void removeReferring(Scene& scene, const char* list, const char* field, const QString& name)
{
    if (scene.contains(list))
        scene[list].removeIf([&](const Values& item) { return refersTo(item, field, name); });
}

/// A point of one shape, at the same place of another, whatever their sizes and turns are.
Value carried(const Value& point, const Shape& from, const Shape& to)
{
    const glm::dvec3 own = (asPoint(point) - from.center) * from.turn;
    glm::dvec3 stretch(1);
    for (int axis = 0; axis < 3; ++axis)
        if (from.halfSize[axis] > 0) // a sheet may be flat
            stretch[axis] = to.halfSize[axis] / from.halfSize[axis];
    const double fine = std::pow(10, std::floor(std::log10(glm::length(to.halfSize))) - 6);
    return asField(inSteps(to.center + to.turn * (own * stretch), fine));
}

/// Before and after an edit that has moved, turned or resized it. Another file is another shape, and might
/// take long to read.
std::optional<std::pair<Shape, Shape>> changeOfShape(const Values& before, const Values& after,
                                                     double tankWidth)
{
    for (const char* key : {"file", "up", "treat_as"})
        if (before.value(key) != after.value(key))
            return {};
    if (spansTank(before) != spansTank(after))
        return {};
    try {
        const Shape from = readShape(before, tankWidth), to = readShape(after, tankWidth);
        if (from.center != to.center || from.turn != to.turn || from.halfSize != to.halfSize)
            return std::pair(from, to);
    } catch (const Error&) { // the preset's check says what is wrong, and where
        return {};
    }
    return {};
}

/// An optional point of an item goes with its shape, unless the edit has set it.
void carryPoint(const char* key, const Values& before, Values& after, double tankWidth)
{
    const Value point = before.value(key, leftOut());
    if (point == leftOut() || point != after.value(key))
        return;
    if (const auto shapes = changeOfShape(before, after, tankWidth))
        after[key] = carried(point, shapes->first, shapes->second);
}

void followBody(Scene& scene, const Values& before, Values& after, double tankWidth)
{
    const auto shapes = changeOfShape(before, after, tankWidth);
    carryPoint("center_of_mass", before, after, tankWidth);
    changeEach(scene, "lines", [&](Values& line) {
        if (!refersTo(line, "body", nameOfItem(before)))
            return;
        line["body"] = nameOfItem(after);
        if (shapes)
            line["at"] = carried(line["at"], shapes->first, shapes->second);
    });
}

void followName(Scene& scene, const QString& before, const QString& after)
{
    const bool tankWasFree = !solidNames(scene).contains("tank");
    changeEach(scene, "probes", [&](Values& probe) {
        if (tankWasFree && after == "tank" && refersTo(probe, "obstacle", after)) {
            probe["obstacle"] = QString(); // it meant the tank itself, and still does
        } else if (refersTo(probe, "obstacle", before)) {
            if (after.isEmpty())
                throw badInput(QString("The probe \"%1\" finds this item by its name. Give it one, or "
                                       "remove the probe first.")
                                   .arg(nameOfItem(probe)));
            probe["obstacle"] = after;
        }
    });
}

/// Towards the middle of the tank, or for bodies, the nearest way to where there is room for all of them.
glm::dvec3 wayAside(const Preset& preset, const QList<ItemRef>& refs)
{
    constexpr int kSteps = 50;
    const glm::dvec3 size = tankSizeOf(preset);
    double sum = 0;
    std::vector<Shape> bodies;
    for (const ItemRef& ref : refs) {
        sum += tankEditor().outline(preset, ref, 0).value_or(Outline()).anchor.x;
        if (ref.list == "bodies")
            bodies.push_back(shapeOfItem(preset, ref.in(preset.scene)));
    }
    const double inwards = sum > double(refs.size()) * size.x / 2 ? -1 : 1;
    const glm::dvec3 usual(0.15 * inwards * size.x, 0, 0);
    if (bodies.empty())
        return usual;
    const FreeRoom room(preset);
    for (const glm::dvec3& way :
         {glm::dvec3(inwards, 0, 0), {-inwards, 0, 0}, {0, 0, 1}, {0, 0, -1}, {0, 1, 0}}) {
        for (int step = 1; step < kSteps; ++step) {
            const glm::dvec3 by = snapped(preset, way * size * (double(step) / kSteps));
            if (std::ranges::all_of(bodies, [&](const Shape& body) { return room.holds(body, by); }))
                return by;
        }
    }
    return usual;
}

} // namespace

Scene withReplaced(Scene scene, const ItemRef& ref, Values item, double tankWidth)
{
    const Values before = ref.in(scene);
    if (ref.list == "bodies")
        followBody(scene, before, item, tankWidth);
    carryPoint("pivot", before, item, tankWidth);
    if (isSolidList(ref.list) && nameOfItem(before) != nameOfItem(item))
        followName(scene, nameOfItem(before), nameOfItem(item));
    scene[ref.list][ref.index] = item;
    return scene;
}

Scene withRemoved(Scene scene, const QList<ItemRef>& refs)
{
    const Scene before = scene;
    QList<ItemRef> lastFirst = refs;
    std::ranges::sort(lastFirst, std::greater(), &ItemRef::index);
    for (const ItemRef& ref : std::as_const(lastFirst))
        scene[ref.list].removeAt(ref.index);
    for (const ItemRef& ref : refs) {
        if (isSolidList(ref.list))
            removeReferring(scene, "probes", "obstacle", nameOfItem(ref.in(before)));
        if (ref.list == "bodies")
            removeReferring(scene, "lines", "body", nameOfItem(ref.in(before)));
    }
    return scene;
}

Scene withDuplicated(const Preset& preset, const QList<ItemRef>& refs)
{
    static const QRegularExpression number("\\d+$");
    Scene scene = preset.scene;
    QMap<QString, QString> twins; // the names of the solids' copies
    QList<ItemRef> copies;
    for (const ItemRef& ref : refs) {
        Values copy = ref.in(scene);
        const QString name = nameOfItem(copy), stem = QString(name).remove(number);
        copy["name"] = freeItemName(scene, ref.list,
                                    stem.isEmpty() ? tankEditor().look(ref.list).itemLabel.toLower() : stem);
        if (isSolidList(ref.list) && !name.isEmpty())
            twins[name] = nameOfItem(copy);
        copies.append({ref.list, scene[ref.list].size()});
        scene[ref.list].append(copy);
    }
    for (const ItemRef& ref : std::as_const(copies)) {
        Values& copy = scene[ref.list][ref.index];
        for (const char* field : {"body", "obstacle"})
            if (copy.contains(field))
                copy[field] = twins.value(toText(copy[field]), toText(copy[field]));
    }
    const glm::dvec3 aside = snapped(preset, wayAside(preset, refs));
    for (const ItemRef& ref : std::as_const(copies))
        scene = withReplaced(scene, ref, shiftedItem(preset, ref.in(scene), aside), tankSizeOf(preset).z);
    return scene;
}

Scene withConverted(const Preset& preset, const QList<ItemRef>& refs)
{
    const QString from = refs.front().list, to = tankEditor().otherList(from);
    const ItemList shapes{{}, "shape", obstacleKinds({}, {})};
    Scene scene = withRemoved(preset.scene, refs);
    if (preset.scene.contains("probes")) // they find it under its name, in either list
        scene["probes"] = preset.scene["probes"];
    for (const ItemRef& ref : refs) {
        const Values old = ref.in(preset.scene);
        Values item = defaultValues(kindOf(old, declaredList(preset, to)).fields);
        item["shape"] = old["shape"];
        for (const Knob& field : kindOf(old, shapes).fields)
            item[field.key] = old.value(field.key, field.defaultValue);
        const QString name = nameOfItem(old);
        item["name"] = name.isEmpty() || namesIn(scene, to).contains(name)
                           ? freeItemName(scene, to, name.isEmpty() ? "body" : name)
                           : name;
        scene[to].append(to == "bodies" ? withLightMass(preset, item) : item);
    }
    return scene;
}

Values retiedTo(const Preset& preset, Values line, const QString& body)
{
    const auto shapeOf = [&](const QString& name) {
        return shapeOfItem(preset,
                           preset.scene["bodies"].value(namesIn(preset.scene, "bodies").indexOf(name)));
    };
    if (body != toText(line["body"]))
        line["at"] = carried(line["at"], shapeOf(toText(line["body"])), shapeOf(body));
    line["body"] = body;
    return line;
}

} // namespace meniscus::tank
