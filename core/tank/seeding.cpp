#include "core/tank/seeding.h"

#include "core/mesh/distance_grid.h"
#include "core/tank/edge_fit.h"
#include "core/tank/solid_list.h"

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

/// Halves the samples across their longest side until there are `count` equal parts, and adds the middle of
/// each.
void addCentroids(std::span<vec3> samples, uint count, std::vector<vec3>& points)
{
    if (count == 0)
        return;
    const vec3 middle = std::accumulate(samples.begin(), samples.end(), vec3(0)) / float(samples.size());
    if (count == 1 || samples.size() == 1) {
        points.insert(points.end(), count, middle);
        return;
    }
    vec3 spread(0);
    for (const vec3& sample : samples)
        spread += (sample - middle) * (sample - middle);
    const int axis = spread.x >= std::max(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
    std::ranges::sort(samples, {}, [axis](const vec3& sample) { return sample[axis]; });
    const size_t lower = std::max<size_t>(samples.size() * (count / 2) / count, 1);
    addCentroids(samples.first(lower), count / 2, points);
    addCentroids(samples.subspan(lower), count - count / 2, points);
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
        m_owed = kSamples - 1; // the smallest drop gets a particle
        m_hasMetShape = false;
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
        return {&shape, glm::clamp(glm::floor((box.min - margin) / cellSize), glm::dvec3(0), cells),
                glm::clamp(glm::ceil((box.max + margin) / cellSize), glm::dvec3(0), cells)};
    }

    void addTaken(const Shape& shape)
    {
        // A mesh reaches past its bounds where it was thickened, which is by cells or by samples.
        const double spacing = shape.distances ? shape.distances->spacing * shape.meshScale : 0;
        m_taken.push_back(placed(
            shape, spacing > 0 ? 2 * kWatertightCells * std::max(spacing, m_setup.settings.cellSize) : 0));
    }

    Mask samplesInside(const Shape& shape, const glm::ivec3& cell) const
    {
        constexpr double kHalfDiagonal = 0.87;
        const double cellSize = m_setup.settings.cellSize;
        const double distance = signedDistance(shape, (glm::dvec3(cell) + 0.5) * cellSize) / cellSize;
        const bool isUprightBox = shape.kind == Shape::Kind::Box && shape.turn == glm::dmat3(1);
        if (distance > kHalfDiagonal || distance < (isUprightBox ? -0.499 : -kHalfDiagonal))
            return distance < 0 ? ~Mask() : Mask();
        Mask mask;
        for (size_t i = 0; i < kSamples; ++i)
            mask[i] =
                signedDistance(shape, (glm::dvec3(cell) + glm::dvec3(mirroredInCell(m_samples[i], cell))) *
                                          cellSize) < 0;
        return mask;
    }

    void addCell(const glm::ivec3& cell, size_t item, const std::vector<PlacedShape>& takenInRow)
    {
        Mask mask = samplesInside(m_setup.scene.liquid[item].shape, cell);
        m_hasMetShape |= mask.any();
        for (auto taken = takenInRow.begin(); taken != takenInRow.end() && mask.any(); ++taken)
            if (taken->spans(0, cell.x))
                mask &= ~samplesInside(*taken->shape, cell);
        if (mask.none())
            return;

        const uint firstPoint = mask.all() ? 0 : uint(m_seeding.points.size());
        const uint count = mask.all() ? m_perCell : addEdge(cell, mask);
        const uint index = cell.x + m_setup.cells.x * (cell.y + uint(m_setup.cells.y) * cell.z);
        if (count > 0)
            m_seeding.cells.push_back({index, m_seeding.particleCount, firstPoint, uint(item) << 8 | count});
        m_seeding.particleCount += count;
    }

    /// Returns how many particles the cell gets. What rounding leaves over goes to the next such cell.
    uint addEdge(const glm::ivec3& cell, const Mask& mask)
    {
        m_owed += uint(mask.count()) * m_perCell;
        const uint count = m_owed / kSamples;
        m_owed %= kSamples;
        if (m_onlyCounts)
            return count;
        std::vector<vec3> wet;
        for (size_t i = 0; i < kSamples; ++i)
            if (mask[i])
                wet.push_back(mirroredInCell(m_samples[i], cell));
        m_fit.addWater(cell, wet, 1.0F / kSamples);
        addCentroids(wet, count, m_seeding.points);
        return count;
    }

    const Setup& m_setup;
    const bool m_onlyCounts;
    const int m_perCell = m_setup.settings.particlesPerCell;
    const SolidList m_solids{m_setup};
    const std::vector<glm::dvec3>& m_samples = sampleLattice();
    EdgeFit m_fit{m_setup};
    bool m_hasMetShape = false;       ///< a sample lies in the present liquid
    uint m_owed = 0;                  ///< particles, in units of 1 / kSamples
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
