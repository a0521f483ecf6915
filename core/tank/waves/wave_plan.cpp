#include "core/tank/waves/wave_plan.h"

#include "core/angles.h"
#include "core/error.h"
#include "core/table/time_table.h"
#include "core/tank/sounding.h"
#include "core/tank/waves/focused_group.h"
#include "core/text.h"

#include <glm/trigonometric.hpp>

namespace meniscus::tank {
namespace {

/// From the paddle's face to its gauge. Nearer, the cells that the face cuts would be read.
constexpr double kGaugeCells = 2;

/// A limit that is rounded away from what it forbids, so that it is itself allowed.
QString roughLimit(double limit, bool isUpper)
{
    return roughNumber(limit - (isUpper ? 0.005 : -0.005) * std::abs(limit));
}

Sounding soundingAtPaddle(const Setup& setup, double position)
{
    return soundingAt(setup, position + setup.settings.cellSize / 2, setup.extent().z / 2);
}

bool hasPeriod(const Settings& settings)
{
    using enum WaveKind;
    return settings.waveKind == Regular || settings.waveKind == Jonswap || settings.waveKind == Focused;
}

/// The highest waves.height that doesn't break.
double breakingHeight(const Settings& settings, const StillWater& water)
{
    const double solitary = 0.78 * water.depth; // McCowan (1894)
    if (!hasPeriod(settings))
        return solitary;
    const double length = wavelengthOf(water, kFullTurn / settings.wavePeriod);
    const double regular =
        std::min(0.142 * length * std::tanh(kFullTurn * water.depth / length), solitary); // Miche (1944)
    // One wave in a hundred is 1.5 times as high as a sea. A group is meant to be at its steepest elsewhere.
    return settings.waveKind == WaveKind::Jonswap ? regular / 1.5 : regular;
}

void requireUnbroken(const Settings& settings, const PaddleSite& site)
{
    constexpr double kLeastCellsAlong = 4;
    const double length = wavelengthOf(site.water, kFullTurn / settings.wavePeriod);
    if (hasPeriod(settings) && length < kLeastCellsAlong * site.cellSize)
        throw badInput(
            QString("waves.period: waves of %1 s are %2 m long, and the least is %3 cells. Raise it, or "
                    "lower grid.cell_size.")
                .arg(roughNumber(settings.wavePeriod), roughNumber(length), roughNumber(kLeastCellsAlong)));
    if (const double limit = breakingHeight(settings, site.water); settings.waveHeight > limit)
        throw badInput(
            QString("waves.height: %1 m would break at the paddle. In %2 m of water%3 the limit is %4 m. "
                    "Lower it, or deepen the water.")
                .arg(roughNumber(settings.waveHeight), roughNumber(site.water.depth),
                     hasPeriod(settings) ? " and at a period of " + roughNumber(settings.wavePeriod) + " s"
                                         : "",
                     roughLimit(limit, true)));
}

void planTable(WavePlan& plan, const Settings& settings)
{
    constexpr double kSteepestLean = 60;
    if (settings.waveFile.isEmpty())
        throw badInput(
            "waves.file: is empty, and waves.kind is \"table\". Name a CSV file of the paddle's motion.");
    const QString column = plan.hinge ? "rz_deg" : "x_m";
    const auto table = within("waves.file", [&] { return loadTimeTable(settings.waveFile, {column}); });
    const std::shared_ptr<const SmoothCurve> curve(table, &table->curves.first());
    const auto [least, most] = curve->range();
    const double lean = std::max(-least, most), arm = plan.hinge ? plan.level - *plan.hinge : 0;
    if (plan.hinge && lean > kSteepestLean)
        throw badInput(
            QString("waves.file: %1: the flap leans by %2°, and the limit is %3°. Check the unit of rz_deg.")
                .arg(settings.waveFile, roughNumber(lean), roughNumber(kSteepestLean)));
    const auto strokeOf = [arm](double value) {
        return arm > 0 ? -arm * std::tan(glm::radians(value)) : value;
    };
    const double gearing = arm > 0 ? glm::radians(arm) : 1;
    plan.signal = {.stroke = [=](double seconds) { return strokeOf(curve->at(seconds)); },
                   .topSpeed = [=](double from, double to) { return gearing * curve->topRate(from, to); },
                   .omega = kFullTurn * curve->frequency(),
                   .least = std::min(strokeOf(least), strokeOf(most)),
                   .most = std::max(strokeOf(least), strokeOf(most))};
    plan.doubts = table->doubts;
}

/// The stroke decides where the paddle stands, and that how far the group has to go.
void planFocus(WavePlan& plan, const Setup& setup, const std::function<void()>& place)
{
    const Settings& settings = setup.settings;
    plan.focusX = settings.focusX.value_or(setup.extent().x / 2);
    for (int round = 0; round < 3; ++round) {
        if (round > 0)
            place();
        const double distance = plan.focusX - plan.position;
        if (distance <= 0 || plan.focusX > setup.extent().x)
            throw badInput(
                QString("waves.focus_x: %1 m is not in front of the paddle. Put it between %2 and %3 m.")
                    .arg(roughNumber(plan.focusX), roughLimit(plan.position, false),
                         roughNumber(setup.extent().x)));
        const double soonest = soonestFocus(plan.site, settings.wavePeriod, distance);
        plan.focusTime = settings.focusTime.value_or(
            std::ceil(1.3 * soonestFocus(plan.site, settings.wavePeriod, plan.focusX)));
        if (plan.focusTime < soonest && round == 2)
            throw badInput(
                QString("waves.focus_time: the group can't get to x = %1 m in %2 s. The least is %3 s.")
                    .arg(roughNumber(plan.focusX), roughNumber(plan.focusTime), roughLimit(soonest, false)));
        plan.signal = focusedSignal({plan.site, settings.waveHeight, settings.wavePeriod, settings.waveGamma,
                                     distance, std::max(plan.focusTime, soonest)});
    }
}

void requireRoomFor(const WavePlan& plan, const Setup& setup)
{
    const Settings& settings = setup.settings;
    const glm::dvec3 extent = setup.extent();
    if (const double room = extent.y - plan.level; plan.signal.crest > room)
        throw badInput(
            QString("waves.height: the crests would reach y = %1 m, and the tank is %2 m high. The limit "
                    "is %3 m. Lower it, or raise tank.size.")
                .arg(roughNumber(plan.level + plan.signal.crest), roughNumber(extent.y),
                     roughLimit(settings.waveHeight * room / plan.signal.crest, true)));
    if (plan.position + plan.signal.least < -0.1 * settings.cellSize)
        throw badInput(
            QString("waves.position: from %1 m the paddle would go through the wall behind it. The least "
                    "is %2 m. Raise it, or leave it out.")
                .arg(roughNumber(plan.position), roughLimit(-plan.signal.least, false)));
    if (const double reach = plan.position + plan.signal.most; reach >= extent.x)
        throw badInput(
            QString("%1: the paddle would go as far as x = %2 m, and the tank is %3 m long. Make its stroke "
                    "smaller, or raise tank.size.")
                .arg(settings.waveKind == WaveKind::Table ? "waves.file"
                     : settings.wavePosition              ? "waves.position"
                                                          : "waves.height",
                     roughNumber(reach), roughNumber(extent.x)));
}

} // namespace

bool absorbsWaves(const Settings& settings)
{
    return settings.absorbs.value_or(settings.waveKind == WaveKind::Regular ||
                                     settings.waveKind == WaveKind::Jonswap);
}

bool wantsPaddle(const Settings& settings)
{
    return settings.waveKind != WaveKind::Stroke || settings.waveStrength > 0 || settings.wavePosition ||
           absorbsWaves(settings);
}

WavePlan::WavePlan(const Setup& setup) : position(setup.settings.wavePosition.value_or(0))
{
    // The stroke decides where the paddle stands, and the depth there decides the stroke.
    planFromPosition(setup);
    if (!setup.settings.wavePosition && site.water.depth > 0)
        planFromPosition(setup);
}

void WavePlan::planFromPosition(const Setup& setup)
{
    using enum WaveKind;
    const Settings& settings = setup.settings;
    const WaveKind kind = settings.waveKind;
    const double cell = settings.cellSize;
    const bool isFlap = settings.paddle == PaddleKind::Flap;
    if (settings.nearEnd == NearEnd::Inlet)
        throw badInput(
            "boundary.near_end: the wave paddle covers the inlet. Make it \"wall\", or turn the waves off.");
    if (isFlap || absorbsWaves(settings) || (kind != Stroke && kind != Table)) {
        const Sounding water = soundingAtPaddle(setup, position);
        level = water.level;
        site = {{water.depth(), -settings.gravity.y}, {}, kGaugeCells * cell, cell};
        if (water.depth() < cell)
            throw badInput(
                QString("scene.liquid: the wave paddle at x = %1 m stands in less than a cell of water. Add "
                        "water that reaches it.")
                    .arg(roughNumber(position)));
        if (site.water.gravity < 1e-6)
            throw badInput("physics.gravity: waves need gravity that points down. Make its y negative.");
        if (isFlap && settings.hinge > level - cell)
            throw badInput(
                QString("waves.hinge: must lie a cell or more under the water's surface. The limit is %1 m.")
                    .arg(roughLimit(level - cell, true)));
        if (isFlap) {
            hinge = settings.hinge;
            site.hinge = settings.hinge - water.bed;
            topLeverage = (setup.extent().y - settings.hinge) / (level - settings.hinge);
        }
    }
    // A wave that comes back whole takes as much stroke again.
    const auto place = [&] {
        const double spare = absorbsWaves(settings) ? (signal.most - signal.least) / 2 + cell : 0;
        position = settings.wavePosition.value_or(std::max(spare - signal.least, 0.0) * topLeverage);
    };
    if (kind != Stroke && kind != Table)
        requireUnbroken(settings, site);
    if (kind == Stroke)
        signal = {.stroke = {},
                  .omega = kFullTurn * settings.waveFrequency,
                  .most = absorbsWaves(settings) ? 2 * settings.waveStrength : 0};
    else if (kind == Table)
        planTable(*this, settings);
    else if (kind == Focused)
        planFocus(*this, setup, place);
    else
        signal = (kind == Regular   ? regularSignal
                  : kind == Jonswap ? seaSignal
                                    : solitarySignal)(settings, site);
    if (kind != Focused)
        place();
    requireRoomFor(*this, setup);
    if (absorbsWaves(settings))
        absorber.emplace(site, signal.omega > 0 ? signal.omega : kFullTurn / settings.wavePeriod);
}

bool WavePlan::stillHolds(const Preset& edited) const
{
    if (site.water.depth == 0)
        return true;
    const std::optional<WavePlan> now = Setup(edited).waves;
    return !now || (now->site == site && now->position == position &&
                    (!absorber || now->signal.omega == signal.omega));
}

double wavelengthOf(const StillWater& water, double omega)
{
    return kFullTurn / water.waveNumber(omega);
}

QString summaryOf(const WavePlan& plan, const Setup& setup)
{
    const Settings& settings = setup.settings;
    const StillWater water{soundingAtPaddle(setup, plan.position).depth(), -settings.gravity.y};
    const bool isStroke = settings.waveKind == WaveKind::Stroke;
    const double stroke = isStroke ? 2 * settings.waveStrength : plan.signal.most - plan.signal.least;
    QString text = QString("The stroke is %1 m, from rest at x = %2 m.")
                       .arg(roughNumber(stroke), roughNumber(plan.position));
    if (water.depth == 0 || water.gravity <= 0 || settings.waveKind == WaveKind::Table)
        return text;
    const double omega = isStroke ? plan.signal.omega : kFullTurn / settings.wavePeriod;
    const double height =
        isStroke ? stroke * PaddleTheory(water, plan.site.hinge, omega).gain() : settings.waveHeight;
    // A solitary wave has 5% of its height this far apart.
    const double length = settings.waveKind == WaveKind::Solitary
                              ? 4.36 * std::sqrt(water.gravity * (water.depth + height)) / plan.signal.omega
                              : wavelengthOf(water, omega);
    const double cells = roundedToDigits(height / settings.cellSize, 2);
    return QString("The wavelength is %1 m in %2 m of water. %3 The wave is %4 %5 high.")
        .arg(roughNumber(length), roughNumber(water.depth), text, exactNumber(cells),
             cells == 1 ? "cell" : "cells");
}

} // namespace meniscus::tank
