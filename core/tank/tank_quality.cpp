#include "core/tank/tank_quality.h"

#include "core/tank/tank_setup.h"
#include "core/text.h"

#include <cmath>
#include <numeric>

namespace meniscus::tank {
namespace {

constexpr double kLowCells = 4e3;
constexpr double kMediumCells = 16e3;
constexpr double kHighCells = 128e3;
constexpr double kUltraCells = 1024e3;

/// The short decimal that rounding errors have moved a number from, if there is one.
double tidied(double number)
{
    const double brief = roundedToDigits(number, 7);
    return std::abs(brief - number) < 1e-12 * number ? brief : number;
}

Values knobsForCells(const Preset& preset, double wanted)
{
    // The tank is a whole number of the largest cube that tiles it, so any division of that cube fits.
    const Setup setup(preset);
    const glm::ivec3 cells = setup.cells;
    const int along = std::gcd(cells.x, std::gcd(cells.y, cells.z));
    const double least =
        std::ceil(double(kMinCellsAlongAxis) * along / std::min({cells.x, cells.y, cells.z}));
    const double divisions = std::max(least, std::round(along * std::cbrt(wanted / setup.cellCount())));
    if (divisions == along)
        return {};
    const double scale = along / divisions;
    const glm::dvec3 extent = setup.extent();
    return {{"tank.size", QList<double>{tidied(extent.x), tidied(extent.y), tidied(extent.z)}},
            {"grid.cell_size", tidied(setup.settings.cellSize * scale)},
            {"time.step", tidied(setup.settings.step * scale)}};
}

} // namespace

std::vector<QualityLevel> qualityLevels()
{
    const auto level = [](const char* name, double cells) {
        return QualityLevel{name, [cells](const Preset& preset) { return knobsForCells(preset, cells); }};
    };
    return {level("Low", kLowCells), level("Medium", kMediumCells), level("High", kHighCells),
            level("Ultra", kUltraCells)};
}

Values knobsOnHardware(const Preset& preset)
{
    const Setup setup(preset);
    // The resolution of a 2D case was chosen for its figures, and not for its looks.
    const bool isFlat = std::min({setup.cells.x, setup.cells.y, setup.cells.z}) <= kMostSliceCells;
    return setup.cellCount() <= 2 * kMediumCells && !isFlat ? knobsForCells(preset, kHighCells) : Values();
}

} // namespace meniscus::tank
