#include "core/study/exporter.h"

#include "core/files.h"
#include "core/study/run_length.h"

#include <array>
#include <cmath>

namespace meniscus {

Exporter::Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds,
                   double stepSeconds)
    : m_folder(folder),
      m_series(std::move(series)),
      m_everySeconds(everySeconds),
      m_stepSeconds(stepSeconds),
      m_table(m_folder.filePath(kExportTable), {"number", "step", "time_s"})
{
    for (const ExportSeries& one : m_series)
        if (!m_folder.mkpath(one.kind->name))
            failToWrite(m_folder.filePath(one.kind->name), "the folder can't be made");
}

void Exporter::offer(qint64 steps)
{
    // The margin keeps rounding, or an interval typed as 0.0333334, from putting a state a whole step late.
    const auto intervalsAfter = [this](qint64 count) {
        return std::floor((double(count) + 1e-3) * m_stepSeconds / intervalSeconds());
    };
    if (intervalsAfter(steps) > intervalsAfter(steps - 1))
        take(steps);
}

void Exporter::take(qint64 steps)
{
    if (std::exchange(m_lastSteps, steps) == steps)
        return;
    for (const ExportSeries& one : m_series) {
        while (pending() >= kMaxPending)
            finishOldest();
        m_writes.push_back(
            std::async(std::launch::async, one.capture(), m_folder.filePath(one.kind->fileName(m_count))));
    }
    m_table.addRow(std::array{double(m_count++), double(steps), secondsAfter(steps, m_stepSeconds)});
}

std::size_t Exporter::pending()
{
    while (!m_writes.empty() &&
           m_writes.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        finishOldest();
    return m_writes.size();
}

void Exporter::wait()
{
    while (!m_writes.empty())
        finishOldest();
}

void Exporter::finishOldest()
{
    std::future<void> write = std::move(m_writes.front());
    m_writes.pop_front();
    write.get();
}

} // namespace meniscus
