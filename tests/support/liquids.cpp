#include "tests/support/liquids.h"

#include "core/angles.h"

#include <glm/glm.hpp>

namespace meniscus::test {

QString liquidOf(double viscosity, double tension, double contactAngle)
{
    return knob("physics.viscosity", 1000 * viscosity) + knob("physics.surface_tension", tension) +
           knob("physics.contact_angle", contactAngle);
}

QString gravityOf(const glm::dvec3& gravity)
{
    return ", " + vectorField("physics.gravity", gravity);
}

glm::dvec3 secondMoments(const TankRig& rig)
{
    const auto particles = rig.particles();
    glm::dvec3 sum(0), squares(0);
    for (const auto& [id, particle] : particles) {
        sum += particle.place;
        squares += particle.place * particle.place;
    }
    const auto count = double(particles.size());
    return (squares / count - sum * sum / (count * count)) * kCell * kCell;
}

Ringing ringingOf(const Curve& curve)
{
    std::vector<Peak> turns{{curve.x.front(), curve.y.front()}};
    const auto [least, most] = std::ranges::minmax(curve.y);
    for (size_t i = 1; i + 1 < curve.x.size(); ++i) {
        const double before = curve.y[i - 1] - curve.y[i], after = curve.y[i + 1] - curve.y[i];
        if (before * after <= 0 || std::abs(curve.y[i] - turns.back().value) < 0.1 * (most - least))
            continue;
        const double shift = (before - after) / (2 * (before + after));
        turns.push_back(
            {curve.x[i] + shift * (curve.x[i + 1] - curve.x[i]), curve.y[i] + shift * (after - before) / 4});
    }
    turns.resize(4, {NAN, NAN});
    const double period = turns[3].at - turns[1].at;
    return {period, std::log((turns[0].value - turns[1].value) / (turns[2].value - turns[3].value)) / period};
}

Ringing ringingOfDrop(double radius, double viscosity, double tension, bool isSlice)
{
    const double side = kCell * std::ceil(2.2 * radius / kCell + 10), stretch = 1.1;
    const glm::dvec3 middle = glm::dvec3(side / 2) + kCell * glm::dvec3(0.3, 0.1, 0.2);
    const glm::dvec2 half = radius * glm::dvec2(std::pow(stretch, isSlice ? -1 : -0.5), stretch);
    std::vector<glm::dvec2> outline(isSlice ? 64 : 33);
    for (int i = 0; i < std::ssize(outline); ++i)
        outline[i] = half * glm::dvec2(std::sin(kFullTurn * i / 64), -std::cos(kFullTurn * i / 64)) +
                     (isSlice ? glm::dvec2(middle) : glm::dvec2(0));
    const double period = kFullTurn * std::sqrt(1000 * std::pow(radius, 3) / ((isSlice ? 6 : 8) * tension));
    TankRig rig(sized({side, side, isSlice ? kSlice : side}, kCell, period / 40,
                      liquidOf(viscosity, tension) + kWeightless),
                SceneLists{.liquid = {isSlice ? prism(outline)
                                              : meshOf(objTurned(outline), {vectorField("offset", middle)})}}
                    .text());
    Curve shape;
    for (; rig.time() < 1.75 * period; rig.step()) {
        const glm::dvec3 moments = secondMoments(rig);
        shape.x.push_back(rig.time());
        shape.y.push_back(std::log(moments.y / (isSlice ? moments.x : (moments.x + moments.z) / 2)));
    }
    return ringingOf(shape);
}

double heightOverCap(double radius, double degrees, double floor, bool isSlice)
{
    const double tension = 10, time = std::sqrt(1000 * std::pow(radius, 3) / tension);
    const double side = kCell * std::ceil(3.2 * radius / kCell + 8), width = isSlice ? kSlice : side;
    const glm::dvec3 foot(side / 2, floor, width / 2);
    SceneLists scene{.liquid = {isSlice ? rod(foot, radius) : ball(foot, radius)},
                     .probes = {probe("top", "height", foot)}};
    if (floor > 0)
        scene.obstacles = {box({-1, -1, -1}, {1, floor, 1})};
    const double top =
        spreadAfter(
            record(sized({side, kCell * std::ceil((floor + 1.7 * radius) / kCell + 3), width}, kCell,
                         time / 4, liquidOf(0.1 * radius * radius / time, tension, degrees) + kWeightless),
                   scene, 16 * time)["top_m"],
            14 * time)
            .mean;
    const double angle = glm::radians(degrees), rise = 1 - std::cos(angle);
    const double curved = isSlice ? std::sqrt(std::numbers::pi / (2 * angle - std::sin(2 * angle)))
                                  : std::cbrt(2 / (rise * rise * (3 - rise)));
    return top / (radius * curved * rise);
}

Curve fadingWave(int cells, double share, bool isCapillary, double until)
{
    // The ends hold the liquid, so it is read in the middle, before their disturbance gets there.
    const int waves = isCapillary ? 12 : 6;
    const double length = cells * kCell, k = kFullTurn / length, depth = 0.6 * length + 0.3 * kCell;
    const double omega = std::sqrt(kGravity * k), amplitude = 0.015 * length, tank = waves * length;
    SceneLists scene;
    for (int wave = 0; wave < waves; ++wave) {
        std::vector<glm::dvec2> outline{{(wave + 1) * length, 0}, {wave * length, 0}};
        for (int i = 0; i <= 48; ++i)
            outline.emplace_back((wave + i / 48.0) * length,
                                 depth + amplitude * std::cos(kFullTurn * i / 48));
        scene.liquid.append(prism(outline));
    }
    scene.probes = {probe("crest", "height", {tank / 2, 0, kCell}),
                    probe("left", "height", {(tank - length) / 2, 0, kCell}),
                    probe("right", "height", {(tank + length) / 2, 0, kCell})};
    const QString knobs =
        liquidOf(share * omega / (k * k), isCapillary ? 1000 * omega * omega / (k * k * k) : 0) +
        (isCapillary ? kWeightless : "");
    Curves curves = record(sized({tank, kCell * std::ceil(0.75 * cells), kSlice}, kCell, 0.1 / omega, knobs),
                           scene, until / omega);
    Curve wave;
    for (size_t i = 0; i < curves["crest_m"].x.size(); ++i) {
        wave.x.push_back(0.1 * double(i));
        wave.y.push_back((2 * curves["crest_m"].y[i] - curves["left_m"].y[i] - curves["right_m"].y[i]) /
                         (4 * amplitude));
    }
    return wave;
}

} // namespace meniscus::test
