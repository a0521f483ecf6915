// Where the buffers have each block of the grid, as the CPU sees it.
#pragma once

#include "core/tank/grid_layout.h"

namespace meniscus::tank {

struct Setup;

struct PageTable
{
    /// No block has a page of its own.
    explicit PageTable(const Grid& fine);

    ivec3 originOf(size_t block) const;
    bool hasOwnPage(size_t block) const { return firstCells[block] >= kSharedPages * kBlockCells; }

    /// Of a cell in the tank or its padding.
    int indexOf(const ivec3& cell) const
    {
        const ivec3 block = cell / kBlockSide;
        const bool isPadding = cell.x < 0 || cell.y < 0 || cell.z < 0;
        return isPadding ? kPaddingPage
                         : firstCells[block.x + grid.blocks.x * (block.y + grid.blocks.y * block.z)] +
                               indexInPage(cell);
    }

    /// The entries of a field up to the end of the last page in use.
    qint64 length() const;

    Grid grid;
    std::vector<int> firstCells;
};

/// With one for each block.
qint64 mostPages(const ivec3& cells);

/// The room to take for so many, so that it seldom has to grow.
qint64 roomForPages(qint64 wanted, const ivec3& cells);

/// The room that a tank starts with, from the boxes round its water and its solids.
qint64 startingPages(const Setup& setup);

} // namespace meniscus::tank
