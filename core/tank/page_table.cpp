#include "core/tank/page_table.h"

#include "core/tank/solid.h"
#include "core/tank/tank_setup.h"

#include <algorithm>

namespace meniscus::tank {

PageTable::PageTable(const Grid& fine) : grid(fine), firstCells(countOf(fine.blocks))
{
    for (size_t block = 0; block < firstCells.size(); ++block)
        firstCells[block] = sharedPageAt(grid, originOf(block));
}

ivec3 PageTable::originOf(size_t block) const
{
    const int row = int(block) / grid.blocks.x;
    return kBlockSide * ivec3(int(block) % grid.blocks.x, row % grid.blocks.y, row / grid.blocks.y);
}

qint64 PageTable::length() const
{
    return std::max(std::ranges::max(firstCells), kAirPage) + kBlockCells;
}

qint64 mostPages(const ivec3& cells)
{
    return kSharedPages + countOf(blocksFor(cells));
}

qint64 roomForPages(qint64 wanted, const ivec3& cells)
{
    constexpr qint64 kLeastSpare = 16;
    return std::min(wanted + wanted / 16 + kLeastSpare, mostPages(cells));
}

qint64 startingPages(const Setup& setup)
{
    const glm::dvec3 blocks(blocksFor(setup.cells));
    const auto blocksAround = [&](const Shape& shape, double reach) {
        const Box box = bounds(shape);
        const auto blockAt = [&](const glm::dvec3& place, double cells) {
            return (place / setup.settings.cellSize + cells) / double(kBlockSide);
        };
        return countOf(glm::clamp(glm::ceil(blockAt(box.max, reach)), glm::dvec3(0), blocks) -
                       glm::clamp(glm::floor(blockAt(box.min, -reach)), glm::dvec3(0), blocks));
    };
    qint64 wanted = kSharedPages;
    for (const Liquid& liquid : setup.scene.liquid)
        wanted += blocksAround(liquid.shape, kTileSide);
    for (const Solid& solid : solidsOf(setup))
        wanted += solid.role == Solid::Role::Drain ? 0 : blocksAround(solid.seenAt(0), kBlockSide);
    // Growing takes as long as several substeps of a small tank, and would save it little.
    const bool takesAll = setup.settings.scatter == Scatter::Simple ||
                          mostPages(setup.cells) <= std::min(2 * wanted, kSmallGridBlocks);
    return takesAll ? mostPages(setup.cells) : roomForPages(wanted, setup.cells);
}

} // namespace meniscus::tank
