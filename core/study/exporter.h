// Takes states at even times, and writes them as numbered files on other threads while the steps go on.
#pragma once

#include "core/study/capture.h"
#include "core/study/export_index.h"

#include <deque>
#include <future>

namespace meniscus {

struct ExportSeries
{
    const ExportKind* kind = nullptr;
    /// Copies what it needs of the current state.
    std::function<Capture()> capture;
};

/// Steps count from the first state. A write that fails is thrown by a later call.
class Exporter
{
public:
    /// No more states than this wait in memory, and no more bytes, unless one state alone is larger.
    static constexpr std::size_t kMaxPendingStates = 4;
    static constexpr qint64 kMaxPendingBytes = 1'000'000'000;

    /// With `resumedSteps`, it cuts the folder's exports back to that step, and goes on from them.
    Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds, double stepSeconds,
             std::optional<qint64> resumedSteps = {});
    /// Waits for the files, and lists those that are whole.
    ~Exporter();
    Q_DISABLE_COPY_MOVE(Exporter)

    /// Exports the state if it is the first at or after a multiple of the interval. It waits for room.
    void offer(qint64 steps);
    /// Exports the state whatever its time, unless that has been done.
    void take(qint64 steps);

    /// Whether another state can be taken without waiting.
    bool hasRoom();
    /// How many states are still being written.
    std::size_t pending();
    void wait();

    qint64 count() const { return m_count; }
    /// The mean simulated time from one state to the next.
    double intervalSeconds() const { return std::max(m_everySeconds, m_stepSeconds); }

private:
    struct Writing
    {
        ExportedState state;
        bool isListed = false; ///< in the table, by an earlier run
        qint64 bytes = 0;
        /// Each waits for its thread when it is destroyed.
        std::vector<std::pair<const ExportKind*, std::future<void>>> files{};
    };

    bool isDue(qint64 steps) const;
    std::vector<ExportedState> statesToKeep(qint64 steps) const;
    void finishOldest();

    QDir m_folder;
    std::vector<ExportSeries> m_series;
    double m_everySeconds;
    double m_stepSeconds;
    std::unique_ptr<ExportIndex> m_index;
    qint64 m_count = 0;
    qint64 m_lastSteps = -1;
    bool m_lastIsInherited = false; ///< from an earlier run, which may have exported fewer kinds
    std::deque<Writing> m_writings;
};

} // namespace meniscus
