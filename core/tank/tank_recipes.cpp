#include "core/tank/tank_recipes.h"

#include "core/error.h"
#include "core/model/item_kind.h"
#include "core/tank/item_values.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// How far a beach goes on through the floor and the wall, so that no water gets round its ends.
constexpr double kBeachOverlapCells = 3;

struct Measures
{
    enum class End { Right, Left };

    double height;
    double run;
    End end;
};

QString brief(double number)
{
    return exactNumber(roundedToDigits(number, 3));
}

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

Values namedBox(const Preset& preset, const QString& list, const QString& name)
{
    const ItemList& declared = declaredList(preset, list);
    if (preset.scene.value(list).size() >= declared.maxItems)
        throw badInput(
            QString("The scene already has %1 items of this kind. Remove one first.").arg(declared.maxItems));
    Values box = defaultValues(findKind(declared, "box").fields);
    box[declared.kindField] = QString("box");
    box["name"] =
        takenNames(preset.scene, list).contains(name) ? freeItemName(preset.scene, list, name) : name;
    return box;
}

Recipe::Result filled(const Preset& preset, double depth)
{
    Scene scene = preset.scene;
    QList<Values>& liquid = scene["liquid"];
    const auto isItsPool = [&](const Values& item) { return isPool(preset, item); };
    const qsizetype index = std::ranges::find_if(liquid, isItsPool) - liquid.begin();
    Values pool = index < liquid.size() ? liquid[index] : namedBox(preset, "liquid", "water");
    const glm::dvec3 size = tankSizeOf(preset);
    pool["min"] = asField({0, 0, 0});
    pool["max"] = asField({size.x, depth, size.z});
    liquid.removeIf(isItsPool);
    liquid.insert(index, pool);
    const double cells = depth / cellSizeOf(preset);
    return {scene,
            {"liquid", index},
            QString("The water is %1 cells deep, with %2 m of wall above it.")
                .arg(brief(cells), brief(size.y - depth))};
}

Recipe::Result withBeach(const Preset& preset, const Measures& beach)
{
    const glm::dvec3 size = tankSizeOf(preset);
    const double run = beach.run * beach.height;
    if (run > size.x * (1 + 1e-9))
        throw badInput(
            QString("The beach would be %1 m long, and the tank is %2 m. Make it steeper or lower.")
                .arg(brief(run), brief(size.x)));
    const double sign = beach.end == Measures::End::Right ? 1 : -1;
    const double toe = sign > 0 ? size.x - run : run;
    const double angle = std::atan2(1, beach.run), overlap = kBeachOverlapCells * cellSizeOf(preset);

    // A box whose top is the slope, and which is thick enough to fill the corner under it.
    const glm::dvec3 half(std::hypot(run, beach.height) / 2 + overlap,
                          (beach.height * std::cos(angle) + overlap) / 2, size.z / 2);
    const glm::dvec3 normal(-sign * std::sin(angle), std::cos(angle), 0);
    const glm::dvec3 center = glm::dvec3(toe + sign * run / 2, beach.height / 2, half.z) - half.y * normal;
    const double step = roundStepOf(preset) / 10;
    const glm::dvec3 low = inSteps(center - half, step), high = inSteps(center + half, step);
    Values box = namedBox(preset, "obstacles", "beach");
    box["min"] = asField({low.x, low.y, 0});
    box["max"] = asField({high.x, high.y, size.z});
    box["rotation"] = asField(inSteps({0, 0, sign * glm::degrees(angle)}, 1e-3));

    Scene scene = preset.scene;
    scene["obstacles"].append(box);
    QString summary =
        QString("It starts at x = %1 m, and rises at %2°.").arg(brief(toe), brief(glm::degrees(angle)));
    if (const double depth = poolDepth(preset); depth > beach.height)
        summary += QString(" The water covers its top by %1 m.").arg(brief(depth - beach.height));
    else if (depth > 0)
        summary += QString(" The shore is at x = %1 m.").arg(brief(toe + sign * depth * beach.run));
    return {scene, {"obstacles", scene["obstacles"].size() - 1}, summary};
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

} // namespace

std::vector<Recipe> tankRecipes(const Preset& preset)
{
    return {fillRecipe(preset), beachRecipe(preset)};
}

} // namespace meniscus::tank
