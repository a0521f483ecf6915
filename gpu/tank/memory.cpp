#include "gpu/tank/memory.h"

namespace meniscus::tank {

gpu::Buffer Memory::take(qint64 bytes)
{
    m_sizes.push_back(bytes);
    return m_device ? m_device->cleared(bytes) : gpu::Buffer();
}

gpu::Buffer Memory::perCellOfAllLevels(qint64 bytes)
{
    return paged({.cellBytes = bytes, .tailBytes = bytes * (m_layout.totalLength - m_layout.fineLength)});
}

gpu::Buffer Memory::paged(Paged shape)
{
    std::erase_if(m_paged, [](const Paged& each) { return each.buffer.expired(); });
    gpu::Buffer buffer = take(shape.bytesFor(m_layout.fineLength) + shape.tailBytes);
    shape.buffer = buffer;
    m_paged.push_back(shape);
    return buffer;
}

void Memory::widen(const gpu::Buffer& buffer)
{
    for (Paged& each : m_paged) {
        if (each.cellBytes > 0 || each.buffer.lock() != buffer)
            continue;
        each.cellBytes = kWord;
        m_device->resize(buffer, each.bytesFor(m_layout.fineLength), each.leastBytes);
    }
}

qint64 Memory::pagesWithin(qint64 moreBytes) const
{
    qint64 all = 0, widest = 0, cells = std::numeric_limits<qint64>::max();
    for (const Paged& each : m_paged) {
        all += each.cellBytes;
        widest = std::max(widest, each.cellBytes);
        cells = std::min(cells, (m_device->limits().bufferBytes - each.headBytes - each.tailBytes) /
                                    std::max(each.cellBytes, kWord));
    }
    // While a buffer grows, its old self is still there.
    cells = std::min(cells, (moreBytes + (all - widest) * m_layout.fineLength) / all);
    return cells / kBlockCells;
}

void Memory::grow(qint64 lengthBefore) const
{
    for (const Paged& each : m_paged) {
        const qint64 before = each.bytesFor(lengthBefore), now = each.bytesFor(m_layout.fineLength);
        if (const gpu::Buffer buffer = each.buffer.lock(); buffer && now > before)
            m_device->resize(buffer, now + each.tailBytes, before);
    }
}

void Memory::clear(gpu::Frame& frame) const
{
    for (const Paged& each : m_paged)
        if (const gpu::Buffer buffer = each.buffer.lock())
            frame.fill(buffer);
}

} // namespace meniscus::tank
