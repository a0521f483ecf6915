#include "core/tank/grid_layout.h"

#include <glm/common.hpp>

#include <algorithm>
#include <climits>

namespace meniscus::tank {
namespace {

/// An axis that is down to one cell merges nothing along itself.
int mergedFaces(const ivec3& finer)
{
    const ivec3 factors = glm::min(finer, 2);
    return std::max(1, factors.x * factors.y * factors.z / 2);
}

std::vector<ivec3> levelSizes(const ivec3& cells)
{
    std::vector<ivec3> sizes{cells};
    while (sizes.size() < 2 || countOf(sizes.back()) > 1)
        sizes.push_back((sizes.back() + 1) / 2);
    return sizes;
}

/// Even, so that the next level starts on a red cell too.
qint64 smallLength(const ivec3& size)
{
    return (countOf({size.x | 1, size.y | 1, size.z}) + 1) / 2 * 2;
}

} // namespace

Grid wholeGrid(const ivec3& cells)
{
    // Rows start on a multiple of a block's side, so that a block reads whole sectors of memory. The padding
    // before a row is the end of the row above.
    const int row = (cells.x + 2 + kBlockSide - 1) / kBlockSide * kBlockSide;
    const int slice = row * (cells.y + 2);
    Grid grid{};
    grid.cells = ivec4(cells, kBlockSide + row + slice);
    grid.strides = ivec4(1, row, slice, kBlockSide + qint64(slice) * (cells.z + 2));
    return grid;
}

GridLayout::GridLayout(const ivec3& cells, qint64 pageCount)
    : tiles((cells + kTileSide - 1) / kTileSide), fineLength(pageCount * kBlockCells)
{
    const std::vector<ivec3> sizes = levelSizes(cells);
    qint64 smallCells = 0;
    for (int level = int(sizes.size()) - 1; level > 0; --level) {
        smallCells += smallLength(sizes[level]);
        if (smallCells <= kSmallLevelCells)
            firstSmallLevel = level;
    }

    for (const ivec3& size : sizes) {
        const bool isSmall = std::ssize(levels) >= firstSmallLevel;
        Grid grid = wholeGrid(size);
        if (levels.empty() || isSmall)
            grid.cells.w = 0;
        if (levels.empty())
            grid.strides = ivec4(0, 0, 0, fineLength);
        else if (isSmall)
            grid.strides = ivec4(1, size.x | 1, (size.x | 1) * (size.y | 1), smallLength(size));
        grid.cells.w += int(totalLength);
        grid.blocks = ivec4(blocksFor(size), totalBlocks);
        grid.perBlocksX = INT_MAX / uint(grid.blocks.x) + 1;
        grid.perBlocksY = INT_MAX / uint(grid.blocks.y) + 1;
        grid.mergedFaces = levels.empty() ? 1 : mergedFaces(levels.back().cells);
        levels.push_back(grid);
        totalLength += levels.size() == 1 ? fineLength : grid.strides.w;
        totalBlocks += countOf(grid.blocks);
    }
    totalLength = (totalLength + kBlockCells - 1) / kBlockCells * kBlockCells; // for planeIndex()
}

} // namespace meniscus::tank
