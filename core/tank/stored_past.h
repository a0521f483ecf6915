// The fields from which the last solve can be repeated. A saved state has them for the whole grid, as
// wholeGrid() lays it out, and the device has them in pages.
#pragma once

#include "core/tank/page_table.h"

#include <QByteArray>

namespace meniscus::tank {

struct PagedPast
{
    PageTable table;
    QByteArray pressure{};
    QByteArray trend{};
    QByteArray contents{};
};

qint64 wholeFieldBytes(const ivec3& cells);

/// Of a field with a word for each cell.
QByteArray wholeField(const PageTable& table, const QByteArray& paged);

/// Only the blocks that are not blank get a page.
PagedPast pagedPast(const Grid& fine, const QByteArray& pressure, const QByteArray& trend,
                    const QByteArray& contents);

} // namespace meniscus::tank
