#include "core/tank/edge_fit.h"

#include "core/tank/thin_shapes.h"

#include <glm/glm.hpp>

namespace meniscus::tank {
namespace {

/// Each round evens out the shortest errors, and together they reach over about ten cells.
constexpr int kRounds = 40;
/// In cells for each unit of the density's slope. Much more would overshoot.
constexpr float kMobility = 0.6F;
constexpr float kLongestMove = 0.1F;
/// No particle gets further from its cell's centre than this, in cells.
constexpr double kFitReach = 2;

size_t indexIn(const glm::ivec3& cell, const glm::ivec3& cells)
{
    return cell.x + cells.x * (cell.y + size_t(cells.y) * cell.z);
}

} // namespace

template <typename Visit>
void EdgeFit::forCentres(const vec3& place, const Visit& visit) const
{
    const glm::ivec3 first = glm::floor(place - 0.5F);
    const vec3 fraction = place - 0.5F - vec3(first);
    for (int corner = 0; corner < 8; ++corner) {
        const glm::ivec3 side(corner & 1, corner >> 1 & 1, corner >> 2);
        const vec3 along = glm::mix(1.0F - fraction, fraction, vec3(side));
        const vec3 slope = vec3(2 * side - 1) * vec3(along.y * along.z, along.z * along.x, along.x * along.y);
        // The walls mirror the scatter.
        visit(indexIn(glm::clamp(first + side, glm::ivec3(0), m_setup.cells - 1), m_setup.cells),
              along.x * along.y * along.z, slope);
    }
}

void EdgeFit::add(const vec3& place, float volume)
{
    forCentres(place, [&](size_t centre, float weight, const vec3&) { m_excess[centre] += weight * volume; });
}

void EdgeFit::addWater(const glm::ivec3& cell, std::span<const vec3> points, float volume)
{
    m_excess.resize(size_t(m_setup.cellCount()));
    m_isEdge.resize(m_excess.size());
    m_isEdge[indexIn(cell, m_setup.cells)] = true;
    for (const vec3& point : points)
        add(vec3(cell) + point, -volume);
}

bool EdgeFit::touchesEdge(const glm::ivec3& cell) const
{
    for (int side = 0; side < 6; ++side) {
        glm::ivec3 other = cell;
        other[side / 2] += side % 2 * 2 - 1;
        if (m_isEdge[indexIn(glm::clamp(other, glm::ivec3(0), m_setup.cells - 1), m_setup.cells)])
            return true;
    }
    return false;
}

void EdgeFit::improve(std::span<vec3> points, const glm::ivec3& cell, const std::vector<const Shape*>& solids)
{
    const float volume = 1.0F / float(m_setup.settings.particlesPerCell);
    for (vec3& point : points) {
        const vec3 place = vec3(cell) + point;
        vec3 move(0);
        forCentres(place, [&](size_t centre, float, const vec3& slope) {
            move -= kMobility * m_excess[centre] * slope;
        });
        const vec3 moved = glm::clamp(place + glm::clamp(move, -kLongestMove, kLongestMove), vec3(kWallGap),
                                      vec3(m_setup.sizeInCells) - kWallGap);
        const auto holdsIt = [&](const Shape* solid) {
            const double size = m_setup.settings.cellSize;
            if (!solid->walls)
                return signedDistance(*solid, glm::dvec3(moved) * size) < 0;
            return crossesWall(*solid, glm::dvec3(place) * size, glm::dvec3(moved) * size) ||
                   isNearWall(*solid, glm::dvec3(moved) * size, kSolidGap * size);
        };
        if (glm::distance(moved, vec3(cell) + 0.5F) > kFitReach || std::ranges::any_of(solids, holdsIt))
            continue;
        add(place, -volume);
        add(moved, volume);
        point = moved - vec3(cell);
    }
}

void EdgeFit::apply(Seeding& seeding, const std::vector<Shape>& solids)
{
    if (m_excess.empty())
        return;
    struct Movable
    {
        glm::ivec3 cell;
        uint firstPoint;
        uint count;
        std::vector<const Shape*> solids;
    };
    const double cellSize = m_setup.settings.cellSize;
    const glm::uvec3 cells = m_setup.cells;
    std::vector<Movable> movables;
    for (SeedCell& seed : seeding.cells) {
        const glm::ivec3 cell(seed.cell % cells.x, seed.cell / cells.x % cells.y,
                              seed.cell / cells.x / cells.y);
        const uint count = seed.itemAndCount & 255;
        if (seed.firstPoint != 0) {
            for (uint i = 0; i < count; ++i)
                add(vec3(cell) + seeding.points[seed.firstPoint + i],
                    1.0F / float(m_setup.settings.particlesPerCell));
        } else if (touchesEdge(cell)) {
            seed.firstPoint = uint(seeding.points.size());
            for (uint i = 0; i < count; ++i)
                seeding.points.push_back(mirroredInCell(seeding.points[i], cell));
        } else {
            continue;
        }
        Movable& movable = movables.emplace_back(Movable{cell, seed.firstPoint, count, {}});
        for (const Shape& solid : solids)
            if (signedDistance(solid, (glm::dvec3(cell) + 0.5) * cellSize) < kFitReach * cellSize)
                movable.solids.push_back(&solid);
    }
    for (int round = 0; round < kRounds; ++round)
        for (const Movable& movable : movables)
            improve(std::span(seeding.points).subspan(movable.firstPoint, movable.count), movable.cell,
                    movable.solids);
}

} // namespace meniscus::tank
