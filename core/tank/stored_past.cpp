#include "core/tank/stored_past.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace meniscus::tank {
namespace {

constexpr qint64 kWordBytes = sizeof(uint);

/// Calls `visit` for each row of a block that lies in the tank: with its first byte in the whole grid, that
/// in its page, and its count of bytes.
void forEachRow(const PageTable& table, size_t block, const auto& visit)
{
    const Grid whole = wholeGrid(table.grid.cells);
    const ivec3 origin = table.originOf(block);
    const ivec3 cells = glm::min(ivec3(whole.cells) - origin, kBlockSide);
    for (int z = 0; z < cells.z; ++z)
        for (int y = 0; y < cells.y; ++y)
            visit(kWordBytes * wholeIndex(whole, origin + ivec3(0, y, z)),
                  kWordBytes * indexInPage({0, y, z}), kWordBytes * cells.x);
}

} // namespace

qint64 wholeFieldBytes(const ivec3& cells)
{
    return kWordBytes * wholeGrid(cells).strides.w;
}

QByteArray wholeField(const PageTable& table, const QByteArray& paged)
{
    QByteArray whole(wholeFieldBytes(table.grid.cells), 0);
    for (size_t block = 0; block < table.firstCells.size(); ++block)
        forEachRow(table, block, [&](qint64 inWhole, qint64 inPage, qint64 bytes) {
            std::memcpy(whole.data() + inWhole, paged.data() + kWordBytes * table.firstCells[block] + inPage,
                        bytes);
        });
    return whole;
}

PagedPast pagedPast(const Grid& fine, const QByteArray& pressure, const QByteArray& trend,
                    const QByteArray& contents)
{
    std::array<uint, kBlockSide> zeros{}, air{};
    air.fill(kAir);
    constexpr qint64 kPageBytes = kWordBytes * kBlockCells;
    const QByteArray blank(kSharedPages * kPageBytes, 0);
    PagedPast past{PageTable(fine), blank, blank, QByteArray(kWordBytes * kAirPage, 0)};
    past.contents += QByteArray(reinterpret_cast<const char*>(air.data()), kWordBytes).repeated(kBlockCells);

    for (size_t block = 0; block < past.table.firstCells.size(); ++block) {
        bool isBlank = true;
        forEachRow(past.table, block, [&](qint64 inWhole, qint64, qint64 bytes) {
            isBlank = isBlank && std::memcmp(pressure.data() + inWhole, zeros.data(), bytes) == 0 &&
                      std::memcmp(trend.data() + inWhole, zeros.data(), bytes) == 0 &&
                      std::memcmp(contents.data() + inWhole, air.data(), bytes) == 0;
        });
        if (isBlank)
            continue;
        const qint64 page = past.pressure.size();
        past.table.firstCells[block] = int(page / kWordBytes);
        const auto addPage = [&](QByteArray& paged, const QByteArray& whole) {
            paged.append(kPageBytes, 0);
            forEachRow(past.table, block, [&](qint64 inWhole, qint64 inPage, qint64 bytes) {
                std::memcpy(paged.data() + page + inPage, whole.data() + inWhole, bytes);
            });
        };
        addPage(past.pressure, pressure);
        addPage(past.trend, trend);
        addPage(past.contents, contents);
    }
    return past;
}

} // namespace meniscus::tank
