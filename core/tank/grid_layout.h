// Lays out a grid of any shape, and the coarser levels of its multigrid, in flat buffers.
#pragma once

#include "shaders/tank/layout.h"

#include <QtGlobal>

#include <vector>

namespace meniscus::tank {

/// The kernels of a grid with fewer are too short to fill a large card.
constexpr qint64 kSmallGridBlocks = 8192;

inline qint64 countOf(const ivec3& box)
{
    return qint64(box.x) * box.y * box.z;
}

/// The indices in it fit an int only if the sizes fit a device, so check those first.
struct GridLayout
{
    /// `pageCount` includes the shared ones.
    GridLayout(const ivec3& cells, qint64 pageCount);

    /// From the tank's own grid down to a single cell; at least two.
    std::vector<Grid> levels;
    int firstSmallLevel = 1;
    ivec3 tiles;

    qint64 fineLength = 0;  ///< entries of a field on the finest level
    qint64 totalLength = 0; ///< and on all levels together
    qint64 totalBlocks = 0;

    const Grid& fine() const { return levels.front(); }
    qint64 blocks() const { return countOf(fine().blocks); }
    bool isSmall() const { return blocks() < kSmallGridBlocks; }
    qint64 pages() const { return fineLength / kBlockCells; }
};

inline ivec3 blocksFor(const ivec3& cells)
{
    return cells / kBlockSide + 1; // with the far walls' faces
}

/// A level without pages, with a cell of padding all round, that starts at 0.
Grid wholeGrid(const ivec3& cells);

} // namespace meniscus::tank
