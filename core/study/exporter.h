// Takes states at even times, and writes them as numbered files on other threads while the steps go on.
#pragma once

#include "core/study/csv_writer.h"
#include "core/study/export_kinds.h"

#include <QDir>

#include <deque>
#include <functional>
#include <future>

namespace meniscus {

/// Writes one captured state. It runs on another thread, and so owns all that it reads.
using ExportWriter = std::function<void(const QString& path)>;

struct ExportSeries
{
    const ExportKind* kind = nullptr;
    /// Copies what it needs of the current state.
    std::function<ExportWriter()> capture;
};

/// Steps count from the first state. A write that fails is thrown by a later call.
class Exporter
{
public:
    /// No more captured states than this wait in memory.
    static constexpr std::size_t kMaxPending = 4;

    Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds,
             double stepSeconds);

    /// Exports the state if it is the first at or after a multiple of the interval. It waits for room.
    void offer(qint64 steps);
    /// Exports the state whatever its time, unless that has been done.
    void take(qint64 steps);

    /// How many files are still being written.
    std::size_t pending();
    void wait();

    qint64 count() const { return m_count; }
    /// The mean simulated time from one state to the next.
    double intervalSeconds() const { return std::max(m_everySeconds, m_stepSeconds); }

private:
    void finishOldest();

    QDir m_folder;
    std::vector<ExportSeries> m_series;
    double m_everySeconds;
    double m_stepSeconds;
    CsvWriter m_table;
    qint64 m_count = 0;
    qint64 m_lastSteps = -1;
    std::deque<std::future<void>> m_writes; ///< each waits for its thread when it is destroyed
};

} // namespace meniscus
