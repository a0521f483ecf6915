// Takes states at even times, and writes them as numbered files on other threads while the steps go on.
#pragma once

#include "core/export/capture.h"
#include "core/export/export_index.h"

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

    /// What an earlier run has left in the folder.
    struct Earlier
    {
        qint64 resumedSteps = 0;
        double everySeconds = 0;
        QList<const ExportKind*> kinds; ///< whose files are that run's
        bool wasCutOff = true;          ///< so that it may have had files on their way
    };

    /// Throws if the folder's table has lost states that have files, as those would be written over.
    static void requireListed(const QString& folder, const Earlier& earlier);

    /// With `earlier`, the states that the folder lists keep their numbers and their files. Those after the
    /// resumed step are written again as the run passes them, and the new interval applies after the last.
    Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds, double stepSeconds,
             const std::optional<Earlier>& earlier = {});
    /// Waits for the files, and lists those that are whole.
    ~Exporter();
    Q_DISABLE_COPY_MOVE(Exporter)

    /// Exports the state if it is the first at or after a multiple of the interval. It waits for room.
    void offer(qint64 steps);
    /// Exports the state whatever its time, unless that has been done or later ones are listed.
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
        bool isListed = false;            ///< in the table, by an earlier run
        QList<const ExportKind*> added{}; ///< the kinds that had no file of it
        qint64 bytes = 0;
        /// Each waits for its thread when it is destroyed.
        std::vector<std::future<void>> files{};
    };

    bool isDue(qint64 steps, double everySeconds) const;
    bool wouldReplaceLast(const Earlier& earlier) const;
    void write(const ExportedState& state, bool isListed);
    void finishOldest();

    QDir m_folder;
    std::vector<ExportSeries> m_series;
    double m_everySeconds;
    double m_stepSeconds;
    std::unique_ptr<ExportIndex> m_index;
    qint64 m_count = 0;
    qint64 m_lastSteps = -1;
    std::vector<ExportedState> m_inherited;
    qint64 m_resumedSteps = -1;
    std::deque<Writing> m_writings;
};

} // namespace meniscus
