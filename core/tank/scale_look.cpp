#include "core/tank/scale_look.h"

#include <algorithm>

namespace meniscus::tank {
namespace {

void addMotionScales(KnobTable<ScaleLook>& t)
{
    t.add(&ScaleLook::speedLow, "render.speed_low", "Speed from", 0)
        .unit("m/s")
        .limits(0, 1e4)
        .slider(0, 10)
        .help("The speed at the low end of the scale.");
    t.add(&ScaleLook::speedHigh, "render.speed_range", "Speed to", 0)
        .unit("m/s")
        .limits(0, 1e4)
        .slider(0, 10)
        .zeroIs("auto")
        .help("The speed at the high end of the scale. 0 follows the flow.");
    t.add(&ScaleLook::velocity, "render.velocity_ends", "Velocity", {0, 0})
        .unit("m/s")
        .limits(-1e4, 1e4)
        .slider(-10, 10)
        .help("Both ends of the scale of a component of velocity. Equal ends follow the flow.");
    t.add(&ScaleLook::vorticityLow, "render.vorticity_low", "Vorticity from", 0)
        .unit("1/s")
        .limits(0, 1e9)
        .slider(0, 200)
        .help("The size of the vorticity at the low end of the scale.");
    t.add(&ScaleLook::vorticityHigh, "render.vorticity_range", "Vorticity to", 0)
        .unit("1/s")
        .limits(0, 1e9)
        .slider(0, 200)
        .zeroIs("auto")
        .help("The size of the vorticity at the high end of the scale. 0 follows the flow.");
    t.add(&ScaleLook::curl, "render.vorticity_ends", "Vorticity x, y, z", {0, 0})
        .unit("1/s")
        .limits(-1e9, 1e9)
        .slider(-200, 200)
        .help("Both ends of the scale of a component of vorticity. Equal ends follow the flow.");
}

void addSolverScales(KnobTable<ScaleLook>& t)
{
    t.add(&ScaleLook::pressureLow, "render.pressure_low", "Pressure from", 0)
        .unit("Pa")
        .limits(-1e12, 1e12)
        .slider(-1e4, 1e4)
        .help("The pressure at the low end of the scale.");
    t.add(&ScaleLook::pressureHigh, "render.pressure_range", "Pressure to", 0)
        .unit("Pa")
        .limits(0, 1e12)
        .slider(0, 3e4)
        .zeroIs("auto")
        .help("The pressure at the high end of the scale. 0 takes it from the scene's depth.");
    t.add(&ScaleLook::dynamicPressure, "render.dynamic_pressure_ends", "Dynamic pressure", {0, 0})
        .unit("Pa")
        .limits(-1e12, 1e12)
        .slider(-1e4, 1e4)
        .help("Both ends of the scale of the pressure less the hydrostatic. Equal ends follow the flow.");
    t.add(&ScaleLook::divergence, "render.divergence_range", "Divergence range", 0)
        .unit("1/s")
        .limits(0, 1e9)
        .slider(0, 50)
        .zeroIs("auto")
        .help("The scale runs from minus this to this. 0 follows the flow.");
    t.add(&ScaleLook::density, "render.density_ends", "Density", {0, 0})
        .unit("kg/m³")
        .limits(0, 1e9)
        .slider(0, 2000)
        .help("Both ends of the scale of density. Equal ends give 0 and twice the water's.");
}

} // namespace

glm::dvec2 ScaleLook::ends(Range range, const std::function<glm::dvec2()>& automatic) const
{
    const auto both = [&](glm::dvec2 chosen) { return chosen.x != chosen.y ? chosen : automatic(); };
    const auto upTo = [&](double low, double high) {
        if (high > 0 && high != low)
            return glm::dvec2(low, high);
        const double top = automatic().y;
        return glm::dvec2(low, top > low ? top : 2 * low);
    };
    switch (range) {
    case Range::Speed:
        return upTo(speedLow, speedHigh);
    case Range::Velocity:
        return both(velocity);
    case Range::Pressure:
        return upTo(pressureLow, pressureHigh);
    case Range::DynamicPressure:
        return both(dynamicPressure);
    case Range::Vorticity:
        return upTo(vorticityLow, vorticityHigh);
    case Range::Curl:
        return both(curl);
    case Range::Divergence:
        return both({-divergence, divergence});
    case Range::Density:
        return both(density);
    default:
        return automatic();
    }
}

const KnobTable<ScaleLook>& scaleKnobs()
{
    static const auto table = [] {
        KnobTable<ScaleLook> t;
        t.group("Colour scales", Knob::Effect::Display);
        t.add(&ScaleLook::map, "render.color_map", "Colour map", ScaleLook::Map::Automatic)
            .choices({"auto", "viridis", "plasma", "inferno", "coolwarm", "water", "grey"})
            .help("auto gives each quantity a map of its own, and coolwarm to a scale with 0 in its middle.");
        addMotionScales(t);
        addSolverScales(t);
        return t;
    }();
    return table;
}

Values knobsForEnds(Range range, glm::dvec2 ends)
{
    const auto both = [&](const char* key) { return Values{{key, QList<double>{ends.x, ends.y}}}; };
    const auto upTo = [&](const char* low, const char* high) {
        return Values{{low, ends.x}, {high, std::max(ends.y, 0.0)}};
    };
    switch (range) {
    case Range::Speed:
        return upTo("render.speed_low", "render.speed_range");
    case Range::Velocity:
        return both("render.velocity_ends");
    case Range::Pressure:
        return upTo("render.pressure_low", "render.pressure_range");
    case Range::DynamicPressure:
        return both("render.dynamic_pressure_ends");
    case Range::Vorticity:
        return upTo("render.vorticity_low", "render.vorticity_range");
    case Range::Curl:
        return both("render.vorticity_ends");
    case Range::Divergence:
        return {{"render.divergence_range", std::max(ends.y, -ends.x)}};
    case Range::Density:
        return both("render.density_ends");
    default:
        return {};
    }
}

} // namespace meniscus::tank
