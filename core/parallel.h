// Shares a long loop among the processor's cores.
#pragma once

#include <QThread>

#include <future>
#include <vector>

namespace meniscus {

/// Calls `work(first, end)` for ranges that cover 0 to `count`, and waits for them.
inline void forRangesInParallel(qint64 count, const std::function<void(qint64, qint64)>& work)
{
    constexpr qint64 kLeastInRange = 1 << 16;
    const qint64 ranges = std::clamp<qint64>(count / kLeastInRange, 1, QThread::idealThreadCount());
    std::vector<std::future<void>> others;
    for (qint64 i = 1; i < ranges; ++i)
        others.push_back(std::async(std::launch::async, work, count * i / ranges, count * (i + 1) / ranges));
    work(0, count / ranges);
    for (std::future<void>& other : others)
        other.get();
}

} // namespace meniscus
