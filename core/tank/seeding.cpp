#include "core/tank/seeding.h"

#include "core/mesh/mesh.h"
#include "core/tank/bodies/hollows.h"
#include "core/tank/cell_samples.h"
#include "core/tank/edge_fit.h"
#include "core/tank/solid_list.h"
#include "core/tank/thin_shapes.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vector_relational.hpp>

#include "core/error.h"
#include "core/text.h"
#include <bitset>
#include <numeric>

namespace meniscus::tank {
namespace {

/// A cell that a surface cuts is measured at this many points.
constexpr int kSamples = 256;
using Mask = std::bitset<kSamples>;
/// Within this many cells of a thin wall, particles get no jitter.
constexpr double kCalmCells = 2.5;

int leastSpacingSquared(const glm::ivec3& generator, int count)
{
    int least = std::numeric_limits<int>::max();
    for (int i = 1; i < count; ++i) {
        const glm::ivec3 wrapped = generator * i % count;
        const glm::ivec3 offset = glm::min(wrapped, count - wrapped);
        least = std::min(least, offset.x * offset.x + offset.y * offset.y + offset.z * offset.z);
    }
    return least;
}

/// The search for it takes longer than seeding a small tank.
const std::vector<glm::dvec3>& sampleLattice()
{
    static const std::vector<glm::dvec3> lattice = cellLattice(kSamples);
    return lattice;
}

/// For liquid that lies between the samples.
void requireNoWaterIn(size_t item, const Setup& setup)
{
    const Shape& shape = setup.scene.liquid[item].shape;
    const double cell = setup.settings.cellSize;
    const auto within = [&](const glm::dvec3& point) {
        return glm::clamp(point, glm::dvec3(0), setup.extent());
    };
    const bool isUprightBox = shape.kind == Shape::Kind::Box && shape.turn == glm::dmat3(1);
    const glm::dvec3 sides =
        isUprightBox ? within(bounds(shape).max) - within(bounds(shape).min) : 2.0 * shape.halfSize;
    double thickness = std::min({sides.x, sides.y, sides.z});
    if (shape.mesh && shape.mesh->openEdges == 0) // a shell is thinner than its box
        thickness *= shape.mesh->volume * std::pow(shape.meshScale, 3) / (sides.x * sides.y * sides.z);
    if (shape.profile)
        thickness = std::min(thickness, shape.profile->area() / std::max(sides.x, sides.y));
    // Any thicker, and it has only missed the tank.
    if (thickness > 1e-9 * cell && thickness < cell && (isUprightBox || within(shape.center) == shape.center))
        throw badInput(
            QString(
                "%1: is only %2 m thick, and would get no particle in cells of %3 m. Lower grid.cell_size "
                "to %2, or make it larger.")
                .arg(itemLabel("liquid", item, {}), exactNumber(roundedToDigits(thickness, 2)),
                     exactNumber(cell)));
}

/// A shape, and the cells from `first` up to `end` outside which it holds no point.
struct PlacedShape
{
    const Shape* shape;
    glm::ivec3 first;
    glm::ivec3 end;

    bool spans(int axis, int cell) const { return cell >= first[axis] && cell < end[axis]; }
};

class Seeder
{
public:
    Seeder(const Setup& setup, bool onlyCounts) : m_setup(setup), m_onlyCounts(onlyCounts)
    {
        for (const glm::dvec3& point : fullCellLattice(m_perCell))
            m_seeding.points.emplace_back(point);
        for (const Shape& solid : m_solids.felt())
            addTaken(solid);
        for (size_t item = 0; item < setup.scene.liquid.size(); ++item)
            addLiquid(item);
    }

    Seeding take()
    {
        if (!m_onlyCounts)
            m_fit.apply(m_seeding, m_solids.felt());
        return std::move(m_seeding);
    }

private:
    void addLiquid(size_t item)
    {
        const Liquid& liquid = m_setup.scene.liquid[item];
        const PlacedShape own = placed(liquid.shape, 0);
        const quint32 before = m_seeding.particleCount;
        m_owed = {kSamples - 1, kSamples / 2}; // the smallest drop gets a particle
        m_hasMetShape = false;
        m_dry = std::make_unique<DryPlaces>(m_setup, liquid.shape);
        // A cell is tested against only the shapes that reach its slice, and then its row.
        for (int z = own.first.z; z < own.end.z; ++z) {
            const std::vector<PlacedShape> inSlice = spanning(m_taken, 2, z);
            for (int y = own.first.y; y < own.end.y; ++y) {
                const std::vector<PlacedShape> inRow = spanning(inSlice, 1, y);
                for (int x = own.first.x; x < own.end.x; ++x)
                    addCell({x, y, z}, item, inRow);
            }
        }
        if (!m_hasMetShape && !m_onlyCounts)
            requireNoWaterIn(item, m_setup);
        addTaken(liquid.shape);
        if (m_seeding.particleCount > before)
            m_seeding.topSpeed = std::max(m_seeding.topSpeed, float(glm::length(liquid.velocity)));
    }

    static std::vector<PlacedShape> spanning(std::vector<PlacedShape> shapes, int axis, int cell)
    {
        std::erase_if(shapes, [&](const PlacedShape& shape) { return !shape.spans(axis, cell); });
        return shapes;
    }

    PlacedShape placed(const Shape& shape, double margin) const
    {
        const Box box = bounds(shape);
        const double cellSize = m_setup.settings.cellSize;
        const glm::dvec3 cells(m_setup.cells);
        return {&shape, glm::clamp(glm::floor((box.min - margin) / cellSize), glm::dvec3(0), cells - 1.0),
                glm::clamp(glm::ceil((box.max + margin) / cellSize), glm::dvec3(0), cells)};
    }

    void addTaken(const Shape& shape)
    {
        m_taken.push_back(placed(shape, shape.walls ? kCalmCells * m_setup.settings.cellSize : 0));
    }

    glm::dvec3 spansOf(const glm::ivec3& cell) const
    {
        return glm::mix(glm::dvec3(1), m_setup.sizeInCells - glm::dvec3(cell),
                        glm::equal(cell, m_setup.cells - 1));
    }

    /// From the cell's corner.
    vec3 sampleIn(const glm::ivec3& cell, size_t i) const
    {
        return mirroredInCell(m_samples[i], cell) * vec3(spansOf(cell));
    }

    glm::dvec3 inMetres(const glm::ivec3& cell, const glm::dvec3& point) const
    {
        return (glm::dvec3(cell) + point) * m_setup.settings.cellSize;
    }

    /// In metres, to a little beyond the cell's corners.
    double radiusOf(const glm::ivec3& cell) const
    {
        return 0.503 * glm::length(spansOf(cell)) * m_setup.settings.cellSize;
    }

    Mask samplesInside(const Shape& shape, const glm::ivec3& cell) const
    {
        const glm::dvec3 spans = spansOf(cell);
        const double distance = signedDistance(shape, inMetres(cell, spans / 2.0));
        const bool isUprightBox = shape.kind == Shape::Kind::Box && shape.turn == glm::dmat3(1);
        const double depth = isUprightBox
                                 ? 0.499 * std::max({spans.x, spans.y, spans.z}) * m_setup.settings.cellSize
                                 : radiusOf(cell);
        if (distance > radiusOf(cell) || distance < -depth)
            return distance < 0 ? ~Mask() : Mask();
        Mask mask;
        for (size_t i = 0; i < kSamples; ++i)
            mask[i] = signedDistance(shape, inMetres(cell, sampleIn(cell, i))) < 0;
        return mask;
    }

    void addCell(const glm::ivec3& cell, size_t item, const std::vector<PlacedShape>& takenInRow)
    {
        Mask mask = samplesInside(m_setup.scene.liquid[item].shape, cell);
        m_hasMetShape |= mask.any();
        const glm::dvec3 middle = inMetres(cell, spansOf(cell) / 2.0);
        std::vector<const Shape*> walls;
        bool isCalm = false;
        for (auto taken = takenInRow.begin(); taken != takenInRow.end() && mask.any(); ++taken) {
            if (!taken->spans(0, cell.x))
                continue;
            const Shape& shape = *taken->shape;
            const bool isNear =
                shape.walls && isNearWall(shape, middle, kCalmCells * m_setup.settings.cellSize);
            isCalm = isCalm || isNear;
            if (isNear && isNearWall(shape, middle, radiusOf(cell)))
                walls.push_back(&shape);
            else
                mask &= ~samplesInside(shape, cell);
        }
        if (mask.none())
            return;

        size_t wet = 0;
        while (!mask[wet])
            ++wet;
        if (walls.empty() && m_dry->holds(inMetres(cell, sampleIn(cell, wet))))
            return;
        const bool isFull = mask.all() && walls.empty() && spansOf(cell) == glm::dvec3(1);
        const uint firstPoint = isFull ? 0 : uint(m_seeding.points.size());
        const uint count = isFull ? m_perCell : addEdge(cell, mask, walls);
        const uint index = cell.x + m_setup.cells.x * (cell.y + uint(m_setup.cells.y) * cell.z);
        if (count > 0)
            m_seeding.cells.push_back({index, m_seeding.particleCount, firstPoint,
                                       (isCalm ? kNoJitter : 0) | uint(item) << 8 | count});
        m_seeding.particleCount += count;
    }

    /// Returns how many particles the cell gets. Each side of a thin wall gets its own.
    uint addEdge(const glm::ivec3& cell, const Mask& mask, const std::vector<const Shape*>& walls)
    {
        std::vector<vec3> wet;
        for (size_t i = 0; i < kSamples; ++i)
            if (mask[i])
                wet.push_back(sampleIn(cell, i));
        if (walls.empty())
            return addSide(cell, wet, m_owed[0]);
        const auto isBarred = [&](const vec3& from, const vec3& to) {
            return std::ranges::any_of(walls, [&](const Shape* wall) {
                return crossesWall(*wall, inMetres(cell, from), inMetres(cell, to));
            });
        };
        uint count = 0;
        for (size_t order = 0; std::span<vec3> side : splitIntoSides(wet, isBarred)) {
            const auto holdsIt = [&](const Shape* wall) {
                return signedDistance(*wall, inMetres(cell, nearestToMiddle(side))) < 0;
            };
            if (std::ranges::any_of(walls, holdsIt) || m_dry->holds(inMetres(cell, nearestToMiddle(side))))
                continue;
            const size_t first = m_seeding.points.size();
            count += addSide(cell, side, m_owed[std::min<size_t>(order++, 1)]);
            for (vec3& point : std::span(m_seeding.points).subspan(first))
                if (const vec3 sample = nearestTo(point, side); isBarred(sample, point))
                    point = sample;
        }
        return count;
    }

    /// What rounding leaves over goes to the next such side.
    uint addSide(const glm::ivec3& cell, std::span<vec3> samples, uint& owed)
    {
        const glm::dvec3 spans = spansOf(cell);
        const double volume = spans.x * spans.y * spans.z;
        owed += uint(std::lround(double(samples.size()) * m_perCell * volume));
        const uint count = owed / kSamples;
        owed %= kSamples;
        if (!m_onlyCounts) {
            m_fit.addWater(cell, samples, float(volume) / kSamples);
            addCentroids(samples, count, m_seeding.points);
        }
        return count;
    }

    const Setup& m_setup;
    const bool m_onlyCounts;
    const int m_perCell = m_setup.settings.particlesPerCell;
    const SolidList m_solids{m_setup};
    const std::vector<glm::dvec3>& m_samples = sampleLattice();
    EdgeFit m_fit{m_setup};
    std::unique_ptr<DryPlaces> m_dry; ///< that the present liquid leaves out
    bool m_hasMetShape = false;       ///< a sample lies in the present liquid
    std::array<uint, 2>
        m_owed{}; ///< to the first and the second side of a wall, in 1 / kSamples of a particle
    std::vector<PlacedShape> m_taken; ///< by the solids, and by the liquid so far
    Seeding m_seeding;
};

} // namespace

std::vector<glm::dvec3> cellLattice(int count)
{
    glm::ivec3 best(1);
    for (int y = 1; y < count; ++y)
        for (int z = y; z < count; ++z)
            if (std::gcd(y * z, count) == 1 &&
                leastSpacingSquared({1, y, z}, count) > leastSpacingSquared(best, count))
                best = {1, y, z};

    std::vector<glm::dvec3> points(count);
    for (int i = 0; i < count; ++i)
        points[i] = (glm::dvec3(best * i % count) + 0.5) / double(count);
    return points;
}

std::vector<glm::dvec3> fullCellLattice(int count)
{
    const auto side = int(std::lround(std::cbrt(count)));
    if (side * side * side != count)
        return cellLattice(count);
    std::vector<glm::dvec3> points(count);
    for (int i = 0; i < count; ++i)
        points[i] = (glm::dvec3(i % side, i / side % side, i / (side * side)) + 0.5) / double(side);
    return points;
}

Seeding seedLiquid(const Setup& setup)
{
    return Seeder(setup, false).take();
}

quint32 countSeeds(const Setup& setup)
{
    return Seeder(setup, true).take().particleCount;
}

} // namespace meniscus::tank
