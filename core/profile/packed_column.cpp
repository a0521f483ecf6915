#include "core/profile/packed_column.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace meniscus {

PackedColumn::Block::Block(const QList<double>& values)
{
    const auto isFirst = [&](double value) {
        return std::bit_cast<quint64>(value) == std::bit_cast<quint64>(values.front());
    };
    const auto isFloat = [](double value) {
        return std::abs(value) <= std::numeric_limits<float>::max() && double(float(value)) == value;
    };
    if (std::ranges::all_of(values, isFirst))
        wide = {values.front()};
    else if (std::ranges::all_of(values, isFloat))
        narrow = QList<float>(values.begin(), values.end());
    else
        wide = QList<double>(values.begin(), values.end()); // without the room that it has to grow

    auto& [lowest, highest, gap] = landmarks;
    for (qsizetype i = 0; i < kBlockSize; ++i) {
        if (values[i] < values[lowest] || std::isnan(values[lowest]))
            lowest = quint8(i);
        if (values[i] > values[highest] || std::isnan(values[highest]))
            highest = quint8(i);
        if (std::isnan(values[i]) && !std::isnan(values[gap]))
            gap = quint8(i);
    }
    if (!std::isnan(values[gap]))
        gap = lowest;
    std::ranges::sort(landmarks);
}

double PackedColumn::Block::at(qsizetype index) const
{
    return wide.isEmpty() ? narrow[index] : wide[wide.size() == 1 ? 0 : index];
}

double PackedColumn::at(qsizetype index) const
{
    const qsizetype block = index / kBlockSize;
    return block < m_blocks.size() ? m_blocks[block].at(index % kBlockSize) : m_tail[index % kBlockSize];
}

void PackedColumn::append(double value)
{
    m_tail.append(value);
    if (m_tail.size() < kBlockSize)
        return;
    m_blocks.emplace_back(m_tail);
    m_tail.clear();
}

void PackedColumn::truncate(qsizetype count)
{
    if (count >= size())
        return;
    QList<double> tail;
    for (qsizetype i = count - count % kBlockSize; i < count; ++i)
        tail.append(at(i));
    m_blocks.remove(count / kBlockSize, m_blocks.size() - count / kBlockSize);
    m_tail = tail;
}

QList<qsizetype> PackedColumn::landmarks(qsizetype first, qsizetype end) const
{
    QList<qsizetype> found;
    for (qsizetype i = first; i < end;) {
        if (i == first || i % kBlockSize != 0 || i + kBlockSize >= end) {
            found.append(i++);
            continue;
        }
        for (const quint8 offset : m_blocks[i / kBlockSize].landmarks)
            if (found.back() != i + offset)
                found.append(i + offset);
        i += kBlockSize;
    }
    return found;
}

} // namespace meniscus
