#include "core/tank/given_water.h"

#include "core/error.h"
#include "core/text.h"

namespace meniscus::tank {
namespace {

constexpr float kMostGivenSpeed = 1e5;
/// In cells. Single precision may put a point on a side just beyond it.
constexpr float kRounding = 1e-3f;
/// The scatter's sums overflow at kMaxCrowding.
constexpr int kMostGivenCrowding = kMaxCrowding / 4;

QString textOfPoint(const vec3& point)
{
    return QString("[%1, %2, %3]").arg(point.x).arg(point.y).arg(point.z);
}

} // namespace

std::vector<Position> placeGivenWater(const Setup& setup, const std::vector<Shape>& solids,
                                      std::span<const vec3> positions, std::span<const vec3> velocities)
{
    const auto cell = float(setup.settings.cellSize);
    const vec3 size(setup.sizeInCells);
    std::vector<Box> boxes;
    std::ranges::transform(solids, std::back_inserter(boxes),
                           [](const Shape& solid) { return bounds(solid); });
    std::vector<quint16> counts(size_t(setup.cellCount()));
    std::vector<Position> placed;
    placed.reserve(positions.size());
    for (size_t i = 0; i < positions.size(); ++i) {
        const auto refusal = [&](const QString& fault) {
            return badInput(QString("position[%1]: %2 %3").arg(i).arg(textOfPoint(positions[i]), fault));
        };
        const vec3 given = positions[i] / cell, place = glm::clamp(given, vec3(0), size);
        if (!(glm::length(given - place) <= kRounding * std::max(1.0f, glm::length(size) / 1000)))
            throw refusal(QString("is not in the tank. Keep every point between [0, 0, 0] and %1.")
                              .arg(textOfPoint(setup.extent())));
        if (!(glm::length(velocities[i]) <= kMostGivenSpeed))
            throw badInput(QString("velocity[%1]: %2 must be finite, and at most %3 m/s.")
                               .arg(i)
                               .arg(textOfPoint(velocities[i]), groupedNumber(kMostGivenSpeed)));
        const glm::dvec3 point = positions[i];
        for (size_t s = 0; s < solids.size(); ++s)
            if (!solids[s].walls && glm::clamp(point, boxes[s].min, boxes[s].max) == point &&
                signedDistance(solids[s], point) < -cell)
                throw refusal("lies more than a cell deep in a solid. Leave such points out.");
        const ivec3 at = glm::min(ivec3(place), setup.cells - 1);
        if (++counts[at.x + size_t(setup.cells.x) * (at.y + size_t(setup.cells.y) * at.z)] >
            kMostGivenCrowding * setup.settings.particlesPerCell)
            throw refusal(
                QString("is in a cell with %1 times the density of water. Give each full cell %2 points.")
                    .arg(kMostGivenCrowding)
                    .arg(setup.settings.particlesPerCell));
        const vec3 inside = glm::clamp(place, vec3(kWallGap), size - kWallGap);
        placed.push_back({inside.x, inside.y, inside.z, uint(i)});
    }
    return placed;
}

} // namespace meniscus::tank
