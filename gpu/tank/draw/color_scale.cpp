#include "gpu/tank/draw/color_scale.h"

#include <glm/geometric.hpp>

namespace meniscus::tank {
namespace {

/// Lightness rises evenly from deep water to foam, so it reads in grey too.
constexpr std::array kWaterRamp{0x1c55b8u, 0x1b7ed6u, 0x22a6e2u, 0x55c9e6u, 0xa4e5eeu, 0xf4fcffu};
/// Samples of van der Walt and Smith's maps, less the darkest eighth, which a dark stage would swallow; and
/// of Moreland's diverging one.
constexpr std::array kViridis{0x472d7bu, 0x3b528bu, 0x2c728eu, 0x21918cu,
                              0x28ae80u, 0x5ec962u, 0xaddc30u, 0xfde725u};
constexpr std::array kPlasma{0x4c02a1u, 0x7e03a8u, 0xaa2395u, 0xcc4778u,
                             0xe66c5cu, 0xf89540u, 0xfdc527u, 0xf0f921u};
constexpr std::array kCoolWarm{0x3b4cc0u, 0x6282eau, 0x8db0feu, 0xb8d0f9u, 0xddddddu,
                               0xf5c4adu, 0xf49a7bu, 0xdd5f4bu, 0xb40426u};
constexpr std::array kCellTypeColors{0xd9dee5u, 0x2f86d8u, 0x7a6a58u};

template <size_t Count>
std::vector<Rgb> rampOf(const std::array<unsigned, Count>& hexes)
{
    static_assert(Count <= kMostRampColors);
    std::vector<Rgb> colors(Count);
    std::ranges::transform(hexes, colors.begin(), [](unsigned hex) { return Rgb{hex}; });
    return colors;
}

/// The chosen range, or else the typical value rounded up to one digit.
double rangeOf(double chosen, double typical)
{
    if (chosen > 0 || typical <= 0)
        return chosen > 0 ? chosen : 1;
    const double digit = std::pow(10, std::floor(std::log10(typical)));
    return std::ceil(typical / digit - 1e-6) * digit;
}

Box boundsInTank(const Setup& setup, const Shape& shape)
{
    const Box box = bounds(shape);
    return {glm::clamp(box.min, glm::dvec3(0), setup.extent()),
            glm::clamp(box.max, glm::dvec3(0), setup.extent())};
}

/// The most energy that a kilogram of the scene's water has over the lowest corner, in J/kg.
double greatestHead(const Setup& setup)
{
    const glm::dvec3 gravity = setup.settings.gravity;
    const glm::bvec3 pullsUp = glm::greaterThan(gravity, glm::dvec3(0));
    double head = 0;
    const auto consider = [&](const auto& sources) {
        for (const auto& source : sources) {
            const Box box = boundsInTank(setup, source.shape);
            const glm::dvec3 fall =
                glm::dvec3(pullsUp) * setup.extent() - glm::mix(box.max, box.min, pullsUp);
            head = std::max(head, glm::dot(source.velocity, source.velocity) / 2 + glm::dot(gravity, fall));
        }
    };
    consider(setup.scene.liquid);
    consider(setup.scene.inflows);
    return head;
}

/// Between the speeds of a free fall and of a dam break's front.
double typicalSpeed(const Setup& setup)
{
    return std::sqrt(3 * greatestHead(setup));
}

ColorScale pressureScale(const Setup& setup, const InspectionLook& look)
{
    const double range = rangeOf(look.pressureRange, setup.settings.density * greatestHead(setup));
    return {kShowsPressure, "Pressure", "Pa", 0, range, rampOf(kViridis)};
}

ColorScale startScale(const Setup& setup, int axis)
{
    double low = setup.scene.liquid.empty() ? 0 : setup.extent()[axis];
    double high = 0;
    for (const Liquid& liquid : setup.scene.liquid) {
        const Box box = boundsInTank(setup, liquid.shape);
        low = std::min(low, box.min[axis]);
        high = std::max(high, box.max[axis]);
    }
    high = std::max(high, low + setup.settings.cellSize);
    return {kShowsStart + axis, QString("Starting ") + "xyz"[axis], "m", low, high, rampOf(kViridis)};
}

} // namespace

gpu::Legend ColorScale::legend() const
{
    // Repeating a colour turns the bar's blend into steps.
    const int repeats = quantity == kShowsCellType ? 64 : 1;
    gpu::Legend legend{QString("%1 (%2)").arg(name, unit), low, high, {}};
    for (const Rgb color : colors)
        legend.colors.append(QList<QColor>(repeats, QColor(color.hex)));
    return legend;
}

InspectionParams ColorScale::params(const Setup& setup) const
{
    InspectionParams params{};
    std::ranges::transform(colors, params.ramp, [](Rgb color) { return vec4(color.components(), 1); });
    params.rampColors = int(colors.size());
    params.quantity = quantity;
    params.low = float(low);
    params.high = float(high);
    params.restDensity = float(setup.settings.density);
    return params;
}

ColorScale speedScale(const Setup& setup, const InspectionLook& look)
{
    return {kShowsSpeed,       "Speed", "m/s", 0, rangeOf(look.speedRange, typicalSpeed(setup)),
            rampOf(kWaterRamp)};
}

ColorScale particleScale(const Setup& setup, const InspectionLook& look)
{
    using enum InspectionLook::Tint;
    constexpr double kShearLayerCells = 4;
    if (look.tint == Speed)
        return speedScale(setup, look);
    if (look.tint == Pressure)
        return pressureScale(setup, look);
    if (look.tint != Vorticity)
        return startScale(setup, int(look.tint) - int(StartX));
    const double shear = typicalSpeed(setup) / (kShearLayerCells * setup.settings.cellSize);
    return {kShowsVorticity, "Vorticity", "1/s", 0, rangeOf(look.vorticityRange, shear), rampOf(kPlasma)};
}

ColorScale gridScale(const Setup& setup, const InspectionLook& look)
{
    using enum InspectionLook::Slice;
    constexpr double kStraySpeedShare = 0.02;
    if (look.slice == Speed)
        return speedScale(setup, look);
    if (look.slice == Pressure)
        return pressureScale(setup, look);
    if (look.slice == Density)
        return {kShowsDensity, "Density", "kg/m³", 0, 2 * setup.settings.density, rampOf(kCoolWarm)};
    if (look.slice == CellType)
        return {kShowsCellType, "Cell",     "0 air, 1 liquid, 2 solid",
                kAirCell,       kSolidCell, rampOf(kCellTypeColors)};
    const double range =
        rangeOf(look.divergenceRange, kStraySpeedShare * typicalSpeed(setup) / setup.settings.cellSize);
    return {kShowsDivergence, "Divergence", "1/s", -range, range, rampOf(kCoolWarm)};
}

} // namespace meniscus::tank
