#include "gpu/tank/memory.h"

namespace meniscus::tank {

gpu::Buffer Memory::take(qint64 bytes)
{
    m_sizes.push_back(bytes);
    return m_device ? m_device->cleared(bytes) : gpu::Buffer();
}

gpu::Buffer Memory::perCellOfAllLevels(qint64 bytes)
{
    return paged(bytes, 0, bytes * (m_layout.totalLength - m_layout.fineLength));
}

gpu::Buffer Memory::paged(qint64 cellBytes, qint64 headBytes, qint64 tailBytes)
{
    std::erase_if(m_paged, [](const Paged& each) { return each.buffer.expired(); });
    gpu::Buffer buffer = take(headBytes + cellBytes * m_layout.fineLength + tailBytes);
    m_paged.push_back({buffer, cellBytes, headBytes, tailBytes});
    return buffer;
}

qint64 Memory::pagesWithin(qint64 moreBytes) const
{
    qint64 all = 0, widest = 0, cells = std::numeric_limits<qint64>::max();
    for (const auto& [buffer, cellBytes, headBytes, tailBytes] : m_paged) {
        all += cellBytes;
        widest = std::max(widest, cellBytes);
        cells = std::min(cells, (m_device->limits().bufferBytes - headBytes - tailBytes) / cellBytes);
    }
    // While a buffer grows, its old self is still there.
    cells = std::min(cells, (moreBytes + (all - widest) * m_layout.fineLength) / all);
    return cells / kBlockCells;
}

void Memory::grow(qint64 lengthBefore) const
{
    for (const auto& [weak, cellBytes, headBytes, tailBytes] : m_paged)
        if (const gpu::Buffer buffer = weak.lock())
            m_device->resize(buffer, headBytes + cellBytes * m_layout.fineLength + tailBytes,
                             headBytes + cellBytes * lengthBefore);
}

void Memory::clear(gpu::Frame& frame) const
{
    for (const Paged& each : m_paged)
        if (const gpu::Buffer buffer = each.buffer.lock())
            frame.fill(buffer);
}

} // namespace meniscus::tank
