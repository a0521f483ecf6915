#include "core/tank/scene_warnings.h"

#include "core/angles.h"
#include "core/tank/jet.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// One that only touches a wall from outside still counts.
bool missesTank(const Shape& shape, const Setup& setup)
{
    const glm::dvec3 margin(1e-3 * setup.settings.cellSize);
    return volumeWithin(shape, {-margin, setup.extent() + margin}) == 0;
}

QString probeWarning(const Probe& probe, const Setup& setup)
{
    const double cell = setup.settings.cellSize;
    if (signedDistance(boxShape({{0, 0, 0}, setup.extent()}), probe.at) > cell)
        return QString("The probe \"%1\" lies outside the tank, and reads the nearest point in it.")
            .arg(probe.name);
    if (probe.isVertical())
        return {};
    QString holder;
    const auto tryEach = [&](const char* list, const auto& items, const auto& shapeOf) {
        for (size_t i = 0; i < items.size() && holder.isEmpty(); ++i)
            if (signedDistance(std::invoke(shapeOf, items[i]), probe.at) < -0.5 * cell)
                holder = itemLabel(list, i, items[i].name);
    };
    tryEach("obstacles", setup.scene.obstacles, [](const Obstacle& obstacle) { return obstacle.at(0); });
    tryEach("bodies", setup.scene.bodies, &FreeBody::shape);
    tryEach("inflows", setup.scene.inflows, &Opening::shape);
    if (holder.isEmpty())
        return {};
    return QString(
               "The probe \"%1\" lies inside %2, where there is no water to read. Move it to the surface.")
        .arg(probe.name, holder);
}

/// Those that have been set, while the choice that would use them has not.
QStringList idleKnobs(const Settings& settings)
{
    const Settings plain = settingsKnobs().read(defaultValues(settingsKnobs().knobs()));
    QStringList warnings;
    const auto add = [&](bool isIdle, const char* keys, const char* remedy) {
        if (isIdle)
            warnings.append(QString("%1 has no effect until %2.").arg(keys, remedy));
    };
    const bool isStroke = settings.waveKind == WaveKind::Stroke, hasWall = settings.nearEnd == NearEnd::Wall;
    const char *kind = "waves.kind names a kind of wave, such as \"regular\"",
               *stroke = "waves.kind is \"stroke\"", *inlet = "boundary.near_end is \"inlet\"";
    add(isStroke && settings.waveHeight != plain.waveHeight, "waves.height", kind);
    add(isStroke && settings.wavePeriod != plain.wavePeriod, "waves.period", kind);
    add(!isStroke && settings.waveFrequency != plain.waveFrequency, "waves.frequency", stroke);
    add(!isStroke && settings.waveStrength != plain.waveStrength, "waves.strength", stroke);
    add(settings.waveKind != WaveKind::Table && !settings.waveFile.isEmpty(), "waves.file",
        "waves.kind is \"table\"");
    add(hasWall && settings.discharge > 0, "inlet.discharge", inlet);
    add(hasWall && !settings.inletFile.isEmpty(), "inlet.file", inlet);
    add(settings.farEnd != FarEnd::Level && settings.outletDepth, "outlet.depth",
        "boundary.far_end is \"level\"");
    return warnings;
}

QStringList waveWarnings(const Setup& setup)
{
    const Settings& settings = setup.settings;
    QStringList warnings;
    if (settings.beachLength >= setup.extent().x)
        warnings.append("waves.beach covers the whole tank, and damps all of its water. Shorten it.");
    if (2 * settings.sideBeachWidth >= setup.extent().z)
        warnings.append("The two side beaches meet, and damp all of the water. Lower waves.side_beach.");
    const WaveKind kind = settings.waveKind;
    if (!setup.waves || (kind != WaveKind::Regular && kind != WaveKind::Jonswap && kind != WaveKind::Focused))
        return warnings;
    // Half of what the manual advises.
    constexpr double kLeastHeight = 1, kLeastLength = 15;
    const double height = settings.waveHeight / settings.cellSize;
    const double length =
        wavelengthOf(setup.waves->site.water, kFullTurn / settings.wavePeriod) / settings.cellSize;
    if (height > 0 && (height < kLeastHeight || length < kLeastLength))
        warnings.append(QString("In cells, the waves are %1 high and %2 long, so they will be rough or late. "
                                "Lower grid.cell_size until they are 2 high and 30 long.")
                            .arg(roughNumber(height), roughNumber(length)));
    return warnings;
}

QString lineWarning(const Line& line, const Setup& setup)
{
    const FreeBody& body = setup.scene.bodies[line.body];
    const double apart = signedDistance(boxShape(bounds(body.shape)), line.at);
    if (apart < std::max(glm::length(body.shape.halfSize) / 2, setup.settings.cellSize))
        return {};
    return QString(R"(The line "%1" is tied %2 m away from the body "%3", as if by a rigid arm. If the body )"
                   R"(has moved, move the line's "at" with it.)")
        .arg(line.name, roughNumber(apart), body.name);
}

} // namespace

QStringList sceneWarnings(const Setup& setup)
{
    const TankScene& scene = setup.scene;
    QStringList warnings = setup.motion.doubts();
    warnings += setup.waves ? setup.waves->doubts : QStringList();
    warnings += setup.hydrograph ? setup.hydrograph->doubts : QStringList();
    warnings += idleKnobs(setup.settings) + waveWarnings(setup);
    for (const Line& line : scene.lines)
        warnings.append(lineWarning(line, setup));
    for (size_t i = 0; i < scene.obstacles.size(); ++i) {
        const Obstacle& obstacle = scene.obstacles[i];
        const QString label = itemLabel("obstacles", i, obstacle.name);
        warnings += obstacle.path.doubts();
        if (missesTank(obstacle.shape, setup) && !obstacle.moves())
            warnings.append(label + " lies outside the tank, and has no effect.");
    }
    if (const auto small = std::ranges::min_element(scene.bodies, {}, &FreeBody::resolved);
        small != scene.bodies.end() && small->resolved < 0.2)
        warnings.append(
            itemLabel("bodies", small - scene.bodies.begin(), small->name) +
            " is under two cells across. It may ride half a cell high, and the flow round it is rough. "
            "Lower grid.cell_size.");
    for (size_t i = 0; i < scene.inflows.size(); ++i) {
        const Opening& inflow = scene.inflows[i];
        const QString label = itemLabel("inflows", i, inflow.name);
        if (missesTank(inflow.shape, setup))
            warnings.append(label + " lies outside the tank, and adds no water.");
        else if (Jet(inflow.shape, inflow.velocity, setup).isEmpty())
            warnings.append(label + " adds no water. Give it a velocity that leads from it into the tank.");
    }
    for (size_t i = 0; i < scene.drains.size(); ++i)
        if (missesTank(scene.drains[i].shape, setup))
            warnings.append(itemLabel("drains", i, scene.drains[i].name) +
                            " lies outside the tank, and takes no water.");
    for (const Probe& probe : scene.probes) {
        warnings.append(probe.hasPlace() ? probeWarning(probe, setup) : QString());
        if (probe.side == 0 && setup.waves)
            warnings.append(
                QString("The probe \"%1\" is on the wall behind the wave paddle, where there is no water.")
                    .arg(probe.name));
        const double margin = 1e-3 * setup.settings.cellSize;
        if (probe.hasBox() && (glm::any(glm::greaterThan(probe.at, setup.extent() + margin)) ||
                               glm::any(glm::lessThan(probe.end, glm::dvec3(-margin)))))
            warnings.append(QString("The probe \"%1\" lies outside the tank. Move it in.").arg(probe.name));
    }
    warnings.removeAll(QString());
    return warnings;
}

} // namespace meniscus::tank
