// Hands out a tank's buffers, and makes those of the grid grow with its pages. Without a device it only notes
// their sizes, which tells what a tank would need.
#pragma once

#include "core/tank/grid_layout.h"
#include "gpu/device/frame.h"

namespace meniscus::tank {

/// Of a float or a uint.
constexpr qint64 kWord = 4;

/// All its buffers start with zeros.
class Memory
{
public:
    /// The layout must outlive it.
    explicit Memory(const GridLayout& layout, gpu::Device* device = nullptr)
        : m_layout(layout), m_device(device)
    {
    }

    const GridLayout& layout() const { return m_layout; }

    gpu::Buffer take(qint64 bytes);
    /// These two have an entry to spare.
    gpu::Buffer perBlock(qint64 bytes = kWord) { return take(bytes * (m_layout.blocks() + 1)); }
    gpu::Buffer perTile() { return take(kWord * (countOf(m_layout.tiles) + 1)); }
    /// The pages follow `headBytes`.
    gpu::Buffer perCell(qint64 bytes = kWord, qint64 headBytes = 0)
    {
        return paged({.cellBytes = bytes, .headBytes = headBytes});
    }
    /// For a buffer that has another use, of so many bytes, and lends itself to a word for each cell.
    gpu::Buffer alsoPerCell(qint64 bytes) { return paged({.cellBytes = kWord, .leastBytes = bytes}); }
    /// It has a single word until widen() gives it one for each cell.
    gpu::Buffer perCellOnceNeeded(bool isNeeded)
    {
        return paged({.cellBytes = isNeeded ? kWord : 0, .leastBytes = kWord});
    }
    void widen(const gpu::Buffer& buffer);
    /// The coarser levels follow the pages, and are lost when those grow.
    gpu::Buffer perCellOfAllLevels(qint64 bytes);

    const std::vector<qint64>& sizes() const { return m_sizes; }

    /// How many pages the device could hold, if the buffers took so many bytes more.
    qint64 pagesWithin(qint64 moreBytes) const;
    /// Call it once the layout has more pages than it had.
    void grow(qint64 lengthBefore) const;
    /// Those of the grid, as they were at first.
    void clear(gpu::Frame& frame) const;

private:
    struct Paged
    {
        std::weak_ptr<QRhiBuffer> buffer{};
        qint64 cellBytes = 0, headBytes = 0, tailBytes = 0, leastBytes = 0;

        /// Without the tail.
        qint64 bytesFor(qint64 cells) const { return std::max(headBytes + cellBytes * cells, leastBytes); }
    };

    gpu::Buffer paged(Paged shape);

    const GridLayout& m_layout;
    gpu::Device* m_device;
    std::vector<qint64> m_sizes;
    std::vector<Paged> m_paged;
};

} // namespace meniscus::tank
