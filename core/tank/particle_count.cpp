#include "core/tank/particle_count.h"

#include "core/mesh/distance_grid.h"
#include "core/tank/seeding.h"
#include "core/tank/solid.h"
#include "core/text.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// Counting the particles of these takes up to some tens of milliseconds.
constexpr double kMostSeededCells = 130e3;
constexpr double kMostSeededCellsAmongSolids = 35e3;
constexpr size_t kMostSeededShapes = 30;
constexpr double kVolumeSamples = 20'000;
/// A mesh gets a rough grid of its own, which no change of the tank's cells makes again.
constexpr double kRoughCellsAlongMesh = 24;
constexpr size_t kMostSampledTriangles = 50'000;

/// A shape that a point can be tested against quickly.
struct Region
{
    explicit Region(Shape given) : shape(std::move(given)), box(bounds(shape))
    {
        if (!shape.mesh)
            return;
        const glm::dvec3 sides = shape.mesh->max - shape.mesh->min;
        if (shape.mesh->triangles.size() <= kMostSampledTriangles)
            shape.distances =
                distanceGrid(shape.mesh, std::max({sides.x, sides.y, sides.z}) / kRoughCellsAlongMesh,
                             ThinParts::Keep, shape.mesh->min, shape.mesh->max);
        else if (const double around = sides.x * sides.y * sides.z; around > 0)
            fullness = std::clamp(shape.mesh->volume / around, 0.0, 1.0);
    }

    double shareAt(const glm::dvec3& point) const
    {
        const bool isInBox =
            glm::all(glm::greaterThanEqual(point, box.min)) && glm::all(glm::lessThanEqual(point, box.max));
        return isInBox && signedDistance(shape, point) < 0 ? fullness : 0;
    }

    Shape shape;
    Box box;
    double fullness = 1; ///< a large mesh is taken to fill the box around it evenly
};

/// In m³, from evenly spread points in the box around each shape of liquid.
double sampledVolume(const Setup& setup, std::vector<Region> taken)
{
    constexpr glm::dvec3 kStride(0.8191725133961645, 0.6710436067037893, 0.5497004779019703);
    const auto samples = int(std::max(kVolumeSamples / double(setup.scene.liquid.size()), 32.0));
    double volume = 0;
    for (const Liquid& liquid : setup.scene.liquid) {
        const Region own(liquid.shape);
        const glm::dvec3 low = glm::max(own.box.min, 0.0);
        const glm::dvec3 sides = glm::max(glm::min(own.box.max, setup.extent()) - low, 0.0);
        double wet = 0;
        for (int i = 0; i < samples; ++i) {
            const glm::dvec3 point = low + sides * glm::fract(0.5 + double(i) * kStride);
            double share = own.shareAt(point);
            for (auto other = taken.begin(); other != taken.end() && share > 0; ++other)
                share *= 1 - other->shareAt(point);
            wet += share;
        }
        volume += sides.x * sides.y * sides.z * wet / samples;
        taken.push_back(own);
    }
    return volume;
}

} // namespace

QString ParticleCount::text() const
{
    return (isExact ? groupedNumber(count) : "about " + groupedNumber(roundedToDigits(count, 3))) +
           " particles";
}

ParticleCount startingParticles(const Setup& setup)
{
    if (setup.scene.liquid.empty())
        return {0, true};
    const std::vector<Solid> solids = solidsOf(setup);
    const auto hasMesh = [](const auto& item) { return item.shape.mesh != nullptr; };
    if (setup.cellCount() <= (solids.empty() ? kMostSeededCells : kMostSeededCellsAmongSolids) &&
        solids.size() + setup.scene.liquid.size() <= kMostSeededShapes &&
        std::ranges::none_of(solids, hasMesh) && std::ranges::none_of(setup.scene.liquid, hasMesh))
        return {double(countSeeds(setup)), true};

    std::vector<Region> taken;
    for (const Solid& solid : solids)
        if (solid.role != Solid::Role::Drain)
            taken.emplace_back(solid.feltAt(0, setup));
    const double cells = sampledVolume(setup, std::move(taken)) / std::pow(setup.settings.cellSize, 3);
    return {cells * setup.settings.particlesPerCell, false};
}

} // namespace meniscus::tank
