#include "app/script/shared_arrays.h"

#include "core/error.h"
#include "core/parallel.h"

namespace meniscus::app {

SharedArrays::SharedArrays(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::ExistingOnly))
        throw runFailed("The memory that is shared with Python can't be opened: " + m_file.errorString());
}

QByteArrayView SharedArrays::given()
{
    return {map(0, m_file.size()), m_file.size()};
}

void SharedArrays::add(const VtkArray& array, std::vector<qint64> shape)
{
    const qint64 count = std::accumulate(shape.begin(), shape.end(), qint64(1), std::multiplies());
    const qint64 entryBytes = qint64(sizeof(float)) * array.components;
    if (array.components > 1)
        shape.push_back(array.components);
    char* bytes = append(array.name, array.type, shape, count * entryBytes);
    forRangesInParallel(count, kLeastItemsForThread, [&](qint64 first, qint64 end) {
        array.fill(first, end, bytes + first * entryBytes);
    });
}

void SharedArrays::add(const QString& name, const char* type, const std::vector<qint64>& shape,
                       QByteArrayView bytes)
{
    std::ranges::copy(bytes, append(name, type, shape, bytes.size()));
}

char* SharedArrays::append(const QString& name, const char* type, const std::vector<qint64>& shape,
                           qint64 bytes)
{
    constexpr qint64 kAlignment = 64;
    const qint64 offset = std::exchange(m_end, (m_end + bytes + kAlignment - 1) / kAlignment * kAlignment);
    m_index[name.toStdString()] = {{"type", type}, {"shape", shape}, {"offset", offset}};
    if (m_file.size() < m_end && !m_file.resize(m_end))
        throw std::bad_alloc();
    return map(offset, bytes);
}

char* SharedArrays::map(qint64 offset, qint64 bytes)
{
    uchar* start = bytes > 0 ? m_file.map(offset, bytes) : nullptr;
    if (bytes > 0 && !start)
        throw std::bad_alloc();
    return reinterpret_cast<char*>(start);
}

} // namespace meniscus::app
