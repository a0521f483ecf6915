// Shares a long loop among the processor's cores.
#pragma once

#include <QThread>

#include <future>
#include <vector>

namespace meniscus {

/// Of items that each take a few nanoseconds.
constexpr qint64 kLeastItemsForThread = 1 << 16;

/// Calls `work(first, end)` for ranges that cover 0 to `count`, and waits for them. A range of under
/// `least` is not worth a thread.
inline void forRangesInParallel(qint64 count, qint64 least, const std::function<void(qint64, qint64)>& work)
{
    const qint64 ranges =
        count < 2 * least ? 1 : std::min<qint64>(count / least, QThread::idealThreadCount());
    std::vector<std::future<void>> others;
    for (qint64 i = 1; i < ranges; ++i)
        others.push_back(std::async(std::launch::async, work, count * i / ranges, count * (i + 1) / ranges));
    work(0, count / ranges);
    for (std::future<void>& other : others)
        other.get();
}

} // namespace meniscus
