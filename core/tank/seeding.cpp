#include "core/tank/seeding.h"

#include "core/mesh/distance_grid.h"
#include "core/tank/bodies.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <bit>
#include <numeric>

namespace meniscus::tank {
namespace {

/// A bit for each point of the lattice.
using Mask = quint64;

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
    explicit Seeder(const Setup& setup)
        : m_setup(setup),
          m_lattice(cellLattice(setup.settings.particlesPerCell)),
          m_full(~Mask(0) >> (64 - m_lattice.size()))
    {
        for (const Shape& solid : m_bodies.solids())
            addTaken(solid);
    }

    /// Call it for each item, in their order.
    void addLiquid(size_t item)
    {
        const Liquid& liquid = m_setup.scene.liquid[item];
        const PlacedShape own = placed(liquid.shape, 0);
        const quint32 before = m_seeding.particleCount;
        // A cell is tested against only the shapes that reach its slice, and then its row.
        for (int z = own.first.z; z < own.end.z; ++z) {
            const std::vector<PlacedShape> inSlice = spanning(m_taken, 2, z);
            for (int y = own.first.y; y < own.end.y; ++y) {
                const std::vector<PlacedShape> inRow = spanning(inSlice, 1, y);
                for (int x = own.first.x; x < own.end.x; ++x)
                    addCell({x, y, z}, item, inRow);
            }
        }
        addTaken(liquid.shape);
        if (m_seeding.particleCount > before)
            m_seeding.topSpeed = std::max(m_seeding.topSpeed, float(glm::length(liquid.velocity)));
    }

    Seeding take() { return std::move(m_seeding); }

private:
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

    Mask pointsInside(const Shape& shape, const glm::ivec3& cell) const
    {
        constexpr double kHalfDiagonal = 0.87;
        const double cellSize = m_setup.settings.cellSize;
        const double distance = signedDistance(shape, (glm::dvec3(cell) + 0.5) * cellSize) / cellSize;
        if (std::abs(distance) > kHalfDiagonal)
            return distance < 0 ? m_full : 0;
        Mask mask = 0;
        for (size_t i = 0; i < m_lattice.size(); ++i) {
            const glm::dvec3 point = mirroredInCell(m_lattice[i], cell);
            if (signedDistance(shape, (glm::dvec3(cell) + point) * cellSize) < 0)
                mask |= Mask(1) << i;
        }
        return mask;
    }

    void addCell(const glm::ivec3& cell, size_t item, const std::vector<PlacedShape>& takenInRow)
    {
        Mask mask = pointsInside(m_setup.scene.liquid[item].shape, cell);
        for (auto taken = takenInRow.begin(); taken != takenInRow.end() && mask != 0; ++taken)
            if (taken->spans(0, cell.x))
                mask &= ~pointsInside(*taken->shape, cell);

        const uint index = cell.x + m_setup.cells.x * (cell.y + uint(m_setup.cells.y) * cell.z);
        for (uint firstPoint = mask == m_full ? m_lattice.size() : 0; mask != 0;
             mask >>= 32, firstPoint += 32) {
            m_seeding.cells.push_back(
                {index, m_seeding.particleCount, uint(mask), uint(item) << 8 | firstPoint});
            m_seeding.particleCount += std::popcount(uint(mask));
        }
    }

    const Setup& m_setup;
    Bodies m_bodies{m_setup};
    std::vector<glm::dvec3> m_lattice;
    Mask m_full;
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
    Seeder seeder(setup);
    for (size_t item = 0; item < setup.scene.liquid.size(); ++item)
        seeder.addLiquid(item);
    return seeder.take();
}

} // namespace meniscus::tank
