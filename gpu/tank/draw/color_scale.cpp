#include "gpu/tank/draw/color_scale.h"

#include "core/tank/inspection_look.h"
#include "core/tank/scale_look.h"
#include "core/text.h"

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
constexpr std::array kInferno{0x210c4au, 0x57106eu, 0x8a226au, 0xbc3754u,
                              0xe45a31u, 0xf98e09u, 0xf9cb35u, 0xfcffa4u};
constexpr std::array kCoolWarm{0x3b4cc0u, 0x6282eau, 0x8db0feu, 0xb8d0f9u, 0xddddddu,
                               0xf5c4adu, 0xf49a7bu, 0xdd5f4bu, 0xb40426u};
constexpr std::array kGreyRamp{0x282828u, 0xf0f0f0u};
constexpr std::array kCellTypeColors{0xd9dee5u, 0x2f86d8u, 0x7a6a58u};

template <size_t Count>
std::vector<Rgb> rampOf(const std::array<unsigned, Count>& hexes)
{
    static_assert(Count <= kMostRampColors);
    std::vector<Rgb> colors(Count);
    std::ranges::transform(hexes, colors.begin(), [](unsigned hex) { return Rgb{hex}; });
    return colors;
}

std::vector<Rgb> colorsFor(const ColorScale& scale, ScaleLook::Map map, const Layers& layers)
{
    using enum ScaleLook::Map;
    const Range range = scale.quantity->range;
    if (range == Range::CellType)
        return rampOf(kCellTypeColors);
    if (map == Automatic) {
        const bool isInBlueWater = layers.surface && !layers.colors[kOnSurface];
        map = scale.ends.x == -scale.ends.y || range == Range::Density ? CoolWarm
              : range == Range::Speed                                  ? (isInBlueWater ? Inferno : Water)
              : range == Range::Vorticity                              ? Plasma
                                                                       : Viridis;
    }
    const std::array ramps{rampOf(kViridis),  rampOf(kPlasma),    rampOf(kInferno),
                           rampOf(kCoolWarm), rampOf(kWaterRamp), rampOf(kGreyRamp)};
    return ramps[size_t(map) - size_t(Viridis)];
}

/// Up to the first of `digits` times a power of ten.
double roundedUp(double value, std::initializer_list<double> digits)
{
    if (value <= 0)
        return 1;
    const double power = std::pow(10, std::floor(std::log10(value)));
    const auto* digit = std::ranges::lower_bound(digits, value / power - 1e-6);
    return roundedToDigits(power * (digit == digits.end() ? 10 : *digit), 2);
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
    const double ofFullTank = glm::dot(glm::abs(gravity), setup.extent());
    return head > 0 && !setup.isFed() ? head : std::max(head, ofFullTank);
}

/// What the scene's heights and velocities could give.
double greatestLikely(Range range, const Setup& setup)
{
    constexpr double kShearLayerCells = 4;
    const double head = greatestHead(setup);
    const double speed = std::sqrt(3 * head); // between those of a free fall and of a dam break's front
    if (range == Range::Pressure || range == Range::DynamicPressure)
        return setup.settings.density * head;
    return range == Range::Speed || range == Range::Velocity
               ? speed
               : speed / (kShearLayerCells * setup.settings.cellSize);
}

glm::dvec2 startEnds(const Setup& setup, int axis)
{
    double low = setup.scene.liquid.empty() ? 0 : setup.extent()[axis];
    double high = 0;
    for (const Liquid& liquid : setup.scene.liquid) {
        const Box box = boundsInTank(setup, liquid.shape);
        low = std::min(low, box.min[axis]);
        high = std::max(high, box.max[axis]);
    }
    return {low, std::max(high, low + setup.settings.cellSize)};
}

glm::dvec2 automaticEnds(const Quantity& quantity, FlowSampler& sampler)
{
    constexpr double kCoveredShare = 0.98; // a few wild cells must not take the colours from the rest
    constexpr double kNoiseShare = 0.01;   // nor must still water's noise get them
    const Setup& setup = sampler.setup();
    const Range range = quantity.range;
    if (range == Range::Start)
        return startEnds(setup, quantity.id - kShowsStart);
    if (range == Range::CellType)
        return {kAirCell, kSolidCell};
    if (range == Range::Density)
        return {0, 2 * setup.settings.density};
    if (range == Range::Pressure)
        return {0, roundedUp(greatestLikely(range, setup), {1, 2, 3, 4, 5, 6, 7, 8, 9})};

    std::vector<double> sizes = sampler.sampleWater(quantity.id, sampler.overview());
    double top = kNoiseShare * greatestLikely(range, setup);
    if (!sizes.empty()) {
        const auto covered = sizes.begin() + qsizetype(kCoveredShare * double(sizes.size()));
        std::ranges::nth_element(sizes, covered, {}, [](double value) { return std::abs(value); });
        top = std::max(top, std::abs(*covered));
    }
    top = roundedUp(top, {1, 1.5, 2, 3, 5, 7}); // in coarse steps, so that it seldom changes
    return {range == Range::Speed || range == Range::Vorticity ? 0 : -top, top};
}

/// The cells that a layer shows, or all of them.
SampleLattice fittedCells(int layer, const Values& knobs, const Setup& setup)
{
    constexpr qint64 kMostFittedCells = 1 << 21;
    const InspectionLook look = inspectionKnobs().read(knobs);
    ivec3 first(0);
    ivec3 count = setup.cells;
    if (const int axis = int(look.sliceAxis);
        layer == kOnSlice && look.voxels != InspectionLook::Voxels::All) {
        first[axis] = std::min(int(look.sliceAt * setup.sizeInCells[axis]), count[axis] - 1);
        count[axis] = 1;
    }
    return cellLattice(first, count, kMostFittedCells);
}

/// Outwards, to two digits of their distance. Zero stays in the middle of a scale that has both signs.
glm::dvec2 tidyEnds(glm::dvec2 ends, Range range)
{
    if (ends.x < 0 && ends.y > 0 && range != Range::Pressure)
        ends = glm::dvec2(-1, 1) * std::max(-ends.x, ends.y);
    const double span = std::max({ends.y - ends.x, 1e-2 * std::abs(ends.y), 1e-9});
    const double unit = std::pow(10, std::floor(std::log10(span)) - 1);
    const double low = std::floor(ends.x / unit);
    return {roundedToDigits(low * unit, 6),
            roundedToDigits(std::max(std::ceil(ends.y / unit), low + 1) * unit, 6)};
}

} // namespace

ColorScales::ColorScales(const Values& knobs, FlowSampler& sampler, const gpu::ScaleEnds& given)
{
    const Layers shown(knobs);
    const ScaleLook look = scaleKnobs().read(knobs);
    const auto endsOf = [&](const Quantity& quantity) {
        const auto automatic = [&] {
            return given.contains(quantity.id) ? given[quantity.id] : automaticEnds(quantity, sampler);
        };
        if (!byQuantity.contains(quantity.id))
            byQuantity.insert(quantity.id, look.ends(quantity.range, automatic));
        return byQuantity.value(quantity.id);
    };
    for (int layer = 0; layer < kColoredLayers; ++layer) {
        if (const Quantity* quantity = shown.colors[layer]) {
            layers[layer] = {quantity, endsOf(*quantity)};
            layers[layer].colors = colorsFor(layers[layer], look.map, shown);
        }
    }
    if (shown.arrows || shown.streamlines) {
        const glm::dvec2 speeds = endsOf(quantityOf(kShowsSpeed));
        topSpeed = std::max(speeds.x, speeds.y);
    }
    if (shown.uses(Range::DynamicPressure))
        meanHead = sampler.meanHead();
}

QList<gpu::Legend> ColorScales::legends() const
{
    QList<gpu::Legend> legends;
    for (const auto& [quantity, ends, colors] : layers) {
        if (!quantity)
            continue;
        // Repeating a colour turns the bar's blend into steps.
        const int repeats = quantity->id == kShowsCellType ? 64 : 1;
        gpu::Legend legend{QString("%1 (%2)").arg(quantity->name, quantity->unit), ends.x, ends.y, {}};
        for (const Rgb color : colors)
            legend.colors.append(QList<QColor>(repeats, QColor(color.hex)));
        if (!legends.contains(legend))
            legends.append(legend);
    }
    return legends;
}

InspectionParams ColorScales::params(const Setup& setup) const
{
    InspectionParams params{};
    for (int layer = 0; layer < kColoredLayers; ++layer) {
        const auto& [quantity, ends, colors] = layers[layer];
        Scale& scale = params.scales[layer];
        std::ranges::transform(colors, scale.ramp, [](Rgb color) { return vec4(color.components(), 1); });
        scale.rampColors = int(colors.size());
        scale.quantity = quantity ? quantity->id : kShowsNothing;
        scale.low = float(ends.x);
        scale.high = float(ends.y);
    }
    params.restDensity = float(setup.settings.density);
    params.meanHead = float(meanHead);
    params.topSpeed = float(topSpeed);
    return params;
}

Values automaticScaleKnobs(const Values& knobs)
{
    Values automatic;
    for (const Quantity* quantity : Layers(knobs).colors)
        if (quantity)
            automatic.insert(knobsForEnds(quantity->range, {}));
    return automatic;
}

Values fittedScaleKnobs(const Values& knobs, FlowSampler& sampler)
{
    const Layers shown(knobs);
    std::map<Range, glm::dvec2> extremes;
    for (int layer = 0; layer < kColoredLayers; ++layer) {
        const Quantity* quantity = shown.colors[layer];
        if (!quantity || knobsForEnds(quantity->range, {}).isEmpty())
            continue;
        for (const double value :
             sampler.sampleWater(quantity->id, fittedCells(layer, knobs, sampler.setup()))) {
            glm::dvec2& ends = extremes.try_emplace(quantity->range, value).first->second;
            ends = {std::min(ends.x, value), std::max(ends.y, value)};
        }
    }
    Values fitted;
    for (const auto& [range, ends] : extremes)
        fitted.insert(knobsForEnds(range, tidyEnds(ends, range)));
    return fitted;
}

} // namespace meniscus::tank
