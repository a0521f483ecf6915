#include "core/tank/editing/body_facts.h"

#include "core/error.h"
#include "core/tank/bodies/flotation.h"
#include "core/tank/bodies/hull.h"
#include "core/tank/bodies/lines.h"
#include "core/tank/editing/prism_edits.h"
#include "core/tank/item_values.h"
#include "core/tank/tank_setup.h"
#include "core/text.h"

namespace meniscus::tank {
namespace {

/// A metacentric height below this share of a body's size is only the error of its facets.
constexpr double kNeutralShare = 1e-3;
constexpr int kGivenDigits = 6;

QString amount(double number, const char* unit)
{
    return roughNumber(number) + u'\u00a0' + unit;
}

/// Weighed as the run will, but without the rest of the scene, which may take long to read.
FreeBody weighed(Preset preset, const ItemRef& ref)
{
    preset.scene = {{ref.list, {ref.in(preset.scene)}}};
    // Without its water, a paddle could not be planned.
    preset.knobs.insert({{"waves.kind", QString("stroke")},
                         {"waves.strength", 0.0},
                         {"waves.position", leftOut()},
                         {"waves.absorb", false}});
    return Setup(preset).scene.bodies.front();
}

ItemSummary summaryOfBody(const FreeBody& body, double waterDensity)
{
    const QString mass = "Its mass is " + amount(body.mass, "kg") + ". ";
    const std::optional<Flotation> afloat = flotationOf(body, waterDensity);
    if (!afloat)
        return {mass + "It sinks."};
    const QString floats = mass + "It floats at a draught of " + amount(afloat->draught, "m");
    const double height = afloat->metacentricHeight;
    if (std::abs(height) < kNeutralShare * glm::length(body.shape.halfSize))
        return {floats + ". Its metacentric height is 0, so nothing rights it."};
    if (height > 0)
        return {floats + ", with a metacentric height of " + amount(height, "m") + '.'};
    const QString unstable =
        floats + ", but is unstable as placed: its metacentric height is " + amount(height, "m") + '.';
    return {unstable, body.freedoms[3] || body.freedoms[5]};
}

ItemSummary summaryOfLine(const Line& line)
{
    const double apart = glm::distance(line.at, line.anchor), tension = pullOf(line, line.at).tension;
    const QString ends = "Its ends start " + amount(apart, "m") + " apart, ";
    if (tension > 0)
        return {ends + "and it pulls with " + amount(tension, "N") + '.'};
    if (tension < 0 && line.pushes)
        return {ends + "and it pushes with " + amount(-tension, "N") + '.'};
    return {ends + (tension < 0 ? "and it is slack." : "without tension.")};
}

/// Of the solid with this name, or else of the tank's floor.
glm::dvec3 middleOf(const Preset& preset, const QString& name)
{
    const qsizetype body = namesIn(preset.scene, "bodies").indexOf(name);
    if (body >= 0)
        return weighed(preset, {"bodies", body}).center;
    for (const Values& obstacle : preset.scene.value("obstacles"))
        if (!name.isEmpty() && nameOfItem(obstacle) == name)
            return shapeOfItem(preset, obstacle).center;
    return tankSizeOf(preset) * glm::dvec3(0.5, 0, 0.5);
}

Value rounded(const glm::dvec3& vector)
{
    QList<double> numbers;
    for (int axis = 0; axis < 3; ++axis)
        numbers.append(roundedToDigits(vector[axis], kGivenDigits));
    return numbers;
}

} // namespace

Line lineAlone(const Values& item)
{
    FreeBody held{};
    held.name = toText(item["body"]);
    return readLine(item, {held});
}

ItemSummary summaryOf(const Preset& preset, const ItemRef& ref)
{
    try {
        if (ref.list == "bodies")
            return summaryOfBody(weighed(preset, ref), settingsKnobs().read(preset.knobs).density);
        return ref.list == "lines" ? summaryOfLine(lineAlone(ref.in(preset.scene))) : ItemSummary();
    } catch (const Error& error) { // a drag is checked only when it ends
        return {error.message(), true};
    }
}

Value automaticValueOf(const Preset& preset, const ItemRef& ref, const QString& key)
{
    if (key == "z")
        return asSpan(0, tankSizeOf(preset).z);
    if (key == "pivot")
        return asField(finelySnapped(preset, shapeOfItem(preset, ref.in(preset.scene)).center));
    if (key == "about")
        return asField(finelySnapped(preset, middleOf(preset, toText(ref.in(preset.scene)["obstacle"]))));
    if (ref.list == "lines")
        return roundedToDigits(lineAlone(ref.in(preset.scene)).length, kGivenDigits);
    const FreeBody body = weighed(preset, ref);
    if (key == "center_of_mass")
        return asField(inSteps(body.center, roundStepOf(preset) / 1000));
    if (key == "inertia")
        return rounded({body.inertia[0].x, body.inertia[1].y, body.inertia[2].z});
    if (key == "mass")
        return roundedToDigits(body.mass, kGivenDigits);
    const double volume = bulkOf(body).volume;
    if (volume == 0)
        throw badInput(
            QString("“%1” is a sheet, which has no volume for a density. Keep its mass, or set Treat "
                    "as to solid.")
                .arg(body.name));
    return roundedToDigits(body.mass / volume, kGivenDigits);
}

Values bodyWith(const Preset& preset, const ItemRef& ref, const QString& key, const Value& value)
{
    Values body = ref.in(preset.scene);
    if (value != body.value(key) && (key == "mass" || key == "density")) {
        const QString other = key == "mass" ? "density" : "mass";
        body[other] = value == leftOut() ? automaticValueOf(preset, ref, other) : leftOut();
    }
    body[key] = value;
    return body;
}

} // namespace meniscus::tank
