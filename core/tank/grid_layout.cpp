#include "core/tank/grid_layout.h"

#include <glm/common.hpp>

#include <algorithm>

namespace meniscus::tank {
namespace {

/// An axis that is down to one cell merges nothing along itself.
int mergedFaces(const ivec3& finer)
{
    const ivec3 factors = glm::min(finer, 2);
    return std::max(1, factors.x * factors.y * factors.z / 2);
}

} // namespace

GridLayout::GridLayout(const ivec3& cells) : tiles((cells + kTileSide - 1) / kTileSide)
{
    for (ivec3 size = cells;; size = (size + 1) / 2) {
        // Rows start on a multiple of a block's side, so that a block reads whole sectors of memory. The
        // padding before a row is the end of the row above.
        const int row = (size.x + 2 + kBlockSide - 1) / kBlockSide * kBlockSide;
        const int slice = row * (size.y + 2);
        const qint64 length = kBlockSide + qint64(slice) * (size.z + 2);

        Grid grid{};
        grid.cells = ivec4(size, totalLength + kBlockSide + row + slice);
        grid.strides = ivec4(1, row, slice, length);
        grid.blocks = ivec4(size / kBlockSide + 1, totalBlocks); // with the far walls' faces
        grid.mergedFaces = levels.empty() ? 1 : mergedFaces(levels.back().cells);
        levels.push_back(grid);

        fineLength = std::max(fineLength, length);
        totalLength += length;
        totalBlocks += countOf(grid.blocks);
        if (levels.size() > 1 && countOf(size) == 1)
            break;
    }

    qint64 smallCells = 0;
    for (int level = int(levels.size()) - 1; level > 0; --level) {
        smallCells += countOf(levels[level].cells);
        if (smallCells <= kSmallLevelCells)
            firstSmallLevel = level;
    }
    for (size_t level = firstSmallLevel + 1; level < levels.size(); ++level)
        levels[level].smallStart = levels[level - 1].smallStart + int(countOf(levels[level - 1].cells));
}

} // namespace meniscus::tank
