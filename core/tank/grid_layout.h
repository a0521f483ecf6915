// Lays out a grid of any shape, and the coarser levels of its multigrid, in flat buffers.
#pragma once

#include "shaders/tank/layout.h"

#include <QtGlobal>

#include <vector>

namespace meniscus::tank {

inline qint64 countOf(const ivec3& box)
{
    return qint64(box.x) * box.y * box.z;
}

/// The indices in it fit an int only if the sizes fit a device, so check those first.
struct GridLayout
{
    explicit GridLayout(const ivec3& cells);

    /// From the tank's own grid down to a single cell; at least two.
    std::vector<Grid> levels;
    int firstSmallLevel = 1;
    ivec3 tiles;

    qint64 fineLength = 0;  ///< entries of a field on the finest level
    qint64 totalLength = 0; ///< and on all levels together
    qint64 totalBlocks = 0;

    const Grid& fine() const { return levels.front(); }
};

} // namespace meniscus::tank
