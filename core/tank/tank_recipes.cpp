#include "core/tank/tank_recipes.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

struct Measures
{
    enum class End { Right, Left };

    double height;
    double run;
    End end;
    double start;
    double crest;
    double backRun;
};

/// A pool is an upright box of liquid that covers the floor.
bool isPool(const Preset& preset, const Values& liquid)
{
    if (toText(liquid["shape"]) != "box" || rotationOf(liquid) != glm::dvec3(0))
        return false;
    const double slack = cellSizeOf(preset) / 2;
    const glm::dvec3 corner = tankSizeOf(preset) * glm::dvec3(1, 0, 1);
    return glm::all(glm::lessThan(asPoint(liquid["min"]), glm::dvec3(slack))) &&
           glm::all(glm::greaterThan(asPoint(liquid["max"]) + slack, corner));
}

/// Of the deepest pool, or 0.
double poolDepth(const Preset& preset)
{
    double depth = 0;
    for (const Values& liquid : preset.scene.value("liquid"))
        if (isPool(preset, liquid))
            depth = std::max(depth, asPoint(liquid["max"]).y);
    return std::min(depth, tankSizeOf(preset).y);
}

Values namedShape(const Preset& preset, const QString& list, const QString& shape, const QString& name)
{
    const ItemList& declared = declaredList(preset, list);
    if (preset.scene.value(list).size() >= declared.maxItems)
        throw badInput(
            QString("The scene already has %1 items of this kind. Remove one first.").arg(declared.maxItems));
    Values item = defaultValues(findKind(declared, shape).fields);
    item[declared.kindField] = shape;
    item["name"] =
        takenNames(preset.scene, list).contains(name) ? freeItemName(preset.scene, list, name) : name;
    return item;
}

Recipe::Result filled(const Preset& preset, double depth)
{
    Scene scene = preset.scene;
    QList<Values>& liquid = scene["liquid"];
    const auto isItsPool = [&](const Values& item) { return isPool(preset, item); };
    const qsizetype index = std::ranges::find_if(liquid, isItsPool) - liquid.begin();
    Values pool = index < liquid.size() ? liquid[index] : namedShape(preset, "liquid", "box", "water");
    const glm::dvec3 size = tankSizeOf(preset);
    pool["min"] = asField({0, 0, 0});
    pool["max"] = asField({size.x, depth, size.z});
    liquid.removeIf(isItsPool);
    liquid.insert(index, pool);
    const double cells = depth / cellSizeOf(preset);
    return {scene,
            {"liquid", index},
            QString("The water is %1 cells deep, with %2 m of wall above it.")
                .arg(roughNumber(cells), roughNumber(size.y - depth))};
}

/// An obstacle that spans the tank.
Recipe::Result withPrism(const Preset& preset, const QString& name, const std::vector<glm::dvec2>& corners,
                         const QString& summary)
{
    Values prism = namedShape(preset, "obstacles", "prism", name);
    prism["profile"] = asProfile(corners);
    Scene scene = preset.scene;
    scene["obstacles"].append(prism);
    return {scene, {"obstacles", scene["obstacles"].size() - 1}, summary};
}

Recipe::Result withBeach(const Preset& preset, const Measures& beach)
{
    const glm::dvec3 size = tankSizeOf(preset);
    const double run = beach.run * beach.height;
    if (run > size.x * (1 + 1e-9))
        throw badInput(
            QString("The beach would be %1 m long, and the tank is %2 m. Make it steeper or lower.")
                .arg(roughNumber(run), roughNumber(size.x)));
    const double sign = beach.end == Measures::End::Right ? 1 : -1;
    const double toe = sign > 0 ? size.x - run : run;
    const double wall = sign > 0 ? size.x : 0, angle = std::atan2(1, beach.run);
    QString summary = QString("It starts at x = %1 m, and rises at %2°.")
                          .arg(roughNumber(toe), roughNumber(glm::degrees(angle)));
    if (const double depth = poolDepth(preset); depth > beach.height)
        summary += QString(" The water covers its top by %1 m.").arg(roughNumber(depth - beach.height));
    else if (depth > 0)
        summary += QString(" The shore is at x = %1 m.").arg(roughNumber(toe + sign * depth * beach.run));
    return withPrism(preset, "beach", {{toe, 0}, {wall, 0}, {wall, beach.height}}, summary);
}

/// A weir is a bar whose slopes have no length.
Recipe::Result withRidge(const Preset& preset, const QString& name, const Measures& ridge)
{
    const double front = ridge.start + ridge.run * ridge.height, back = front + ridge.crest;
    const double end = back + ridge.backRun * ridge.height, room = tankSizeOf(preset).x;
    if (end == ridge.start)
        throw badInput(QString("The %1 would have no length. Give it a crest or a slope.").arg(name));
    if (end > room * (1 + 1e-9))
        throw badInput(QString("The %1 would end at x = %2 m, and the tank is %3 m long. Make it shorter, or "
                               "let it start earlier.")
                           .arg(name, roughNumber(end), roughNumber(room)));
    QString summary = QString("It ends at x = %1 m, and is %2 cells high.")
                          .arg(roughNumber(end), roughNumber(ridge.height / cellSizeOf(preset)));
    if (const double depth = poolDepth(preset); depth > ridge.height)
        summary += QString(" The water covers its crest by %1 m.").arg(roughNumber(depth - ridge.height));
    else if (depth > 0)
        summary += QString(" Its crest stands %1 m above the water.").arg(roughNumber(ridge.height - depth));
    std::vector<glm::dvec2> corners{{ridge.start, 0}, {end, 0}, {back, ridge.height}};
    if (ridge.crest > 0)
        corners.emplace_back(front, ridge.height);
    return withPrism(preset, name, corners, summary);
}

Recipe fillRecipe(const Preset& preset)
{
    const double room = tankSizeOf(preset).y, present = poolDepth(preset);
    KnobTable<Measures> t;
    t.add(&Measures::height, "depth", "Depth", present > 0 ? present : snapped(preset, 0.4 * room))
        .unit("m")
        .limits(roundStepOf(preset), room)
        .help("From the floor to the still surface.");
    return {.key = "fill",
            .label = "Fill to Depth",
            .verb = "Fill",
            .help = present > 0
                        ? "Sets the depth of the water that covers the floor. Other liquid stays."
                        : "Covers the floor with still water, round the obstacles. Other liquid stays.",
            .list = "liquid",
            .measures = t.knobs(),
            .make = [preset, t](const Values& values) { return filled(preset, t.read(values).height); }};
}

Recipe beachRecipe(const Preset& preset)
{
    // High enough for waves to run up, and as gentle as leaves over half of the floor flat.
    const glm::dvec3 size = tankSizeOf(preset);
    const double depth = poolDepth(preset);
    const double height = std::min({snapped(preset, depth > 0 ? depth / 0.7 : 0.6 * size.y), size.y, size.x});
    KnobTable<Measures> t;
    t.add(&Measures::run, "run", "Slope, 1 in", std::clamp(std::floor(0.45 * size.x / height), 1.0, 10.0))
        .limits(0.1, 1000)
        .logSlider(1, 50)
        .help("The length over which it rises by 1.");
    t.add(&Measures::height, "height", "Height", std::max(height, roundStepOf(preset)))
        .unit("m")
        .limits(roundStepOf(preset), size.y)
        .help("Where it meets the end wall.");
    t.add(&Measures::end, "end", "End of the tank", Measures::End::Right)
        .choices({"right", "left"})
        .help("Seen from the front. The paddle is at the left, where x is 0.");
    return {.key = "beach",
            .label = "Beach",
            .verb = "Add",
            .help = "A solid slope across the tank, from the floor up to an end wall.",
            .list = "obstacles",
            .measures = t.knobs(),
            .make = [preset, t](const Values& values) { return withBeach(preset, t.read(values)); }};
}

/// The measures that a bar and a weir share, with defaults that are these shares of the depth and the length.
KnobTable<Measures> ridgeMeasures(const Preset& preset, double height, double start, double crest)
{
    const glm::dvec3 size = tankSizeOf(preset);
    const double depth = poolDepth(preset), least = roundStepOf(preset);
    KnobTable<Measures> t;
    t.add(&Measures::start, "start", "Starts at x", snapped(preset, start * size.x))
        .unit("m")
        .limits(0, size.x)
        .help("Where its left side leaves the floor.");
    t.add(&Measures::height, "height", "Height",
          std::max(snapped(preset, height * (depth > 0 ? depth : 0.4 * size.y)), least))
        .unit("m")
        .limits(least, size.y)
        .help("From the floor to its crest.");
    t.add(&Measures::crest, "crest", "Length of the crest", std::max(snapped(preset, crest * size.x), least))
        .unit("m")
        .limits(0, size.x)
        .help("The length of its level top.");
    return t;
}

Recipe barRecipe(const Preset& preset)
{
    // The slopes of Beji and Battjes's bar, 1 in 20 and 1 in 10, or steeper ones if the tank is too short.
    KnobTable<Measures> t = ridgeMeasures(preset, 0.75, 0.15, 0.05);
    const double fitting = 0.1 * tankSizeOf(preset).x / t.read({}).height;
    const double run = std::min(fitting >= 1 ? std::floor(fitting) : roundedToDigits(fitting, 1), 10.0);
    t.add(&Measures::run, "run", "Left slope, 1 in", 2 * run)
        .limits(0, 1000)
        .slider(0, 50)
        .help("The length over which it rises by 1.");
    t.add(&Measures::backRun, "back_run", "Right slope, 1 in", run)
        .limits(0, 1000)
        .slider(0, 50)
        .help("The length over which it falls by 1.");
    return {.key = "bar",
            .label = "Bar",
            .verb = "Add",
            .help = "A solid ridge across the floor, with a slope on each side of a level crest.",
            .list = "obstacles",
            .measures = t.knobs(),
            .make = [preset, t](const Values& values) { return withRidge(preset, "bar", t.read(values)); }};
}

Recipe weirRecipe(const Preset& preset)
{
    const KnobTable<Measures> t = ridgeMeasures(preset, 0.6, 0.45, 0.1);
    return {.key = "weir",
            .label = "Weir",
            .verb = "Add",
            .help = "A solid block across the floor, with upright faces and a level crest.",
            .list = "obstacles",
            .measures = t.knobs(),
            .make = [preset, t](const Values& values) { return withRidge(preset, "weir", t.read(values)); }};
}

} // namespace

std::vector<Recipe> tankRecipes(const Preset& preset)
{
    return {fillRecipe(preset), beachRecipe(preset), barRecipe(preset), weirRecipe(preset)};
}

} // namespace meniscus::tank
