#include "core/study/exporter.h"

#include "core/files.h"
#include "core/study/run_length.h"

#include <algorithm>
#include <cmath>

namespace meniscus {

Exporter::Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds,
                   double stepSeconds, std::optional<qint64> resumedSteps)
    : m_folder(folder), m_series(std::move(series)), m_everySeconds(everySeconds), m_stepSeconds(stepSeconds)
{
    const auto kept = resumedSteps ? statesToKeep(*resumedSteps) : std::vector<ExportedState>();
    if (!kept.empty()) {
        m_count = kept.back().number + 1;
        m_lastSteps = kept.back().steps;
        m_lastIsInherited = true;
    }
    std::vector<const ExportKind*> kinds(m_series.size());
    std::ranges::transform(m_series, kinds.begin(), &ExportSeries::kind);
    // The lists go first, so that they never name a file which is gone.
    m_index = std::make_unique<ExportIndex>(folder, kinds, kept);
    if (resumedSteps)
        removeExportsFrom(folder, m_count);
    for (const ExportKind* kind : kinds)
        if (!m_folder.mkpath(kind->name))
            failToWrite(m_folder.filePath(kind->name), "the folder can't be made");
}

Exporter::~Exporter()
{
    try {
        wait();
    } catch (const std::exception&) {
        m_writings.clear(); // whoever wants to hear of a failure calls wait()
    }
}

std::vector<ExportedState> Exporter::statesToKeep(qint64 steps) const
{
    std::vector<ExportedState> states = readExportedStates(m_folder.path());
    // A state that was exported only because the run ended there has no place in a run that goes on.
    const bool keepsLast = isDue(steps) || m_series.empty();
    std::erase_if(states, [&](const ExportedState& state) {
        return state.steps > steps || (state.steps == steps && !keepsLast);
    });
    return states;
}

bool Exporter::isDue(qint64 steps) const
{
    // The margin keeps rounding, or an interval typed as 0.0333334, from putting a state a whole step late.
    const auto intervalsAfter = [this](qint64 count) {
        return std::floor((double(count) + 1e-3) * m_stepSeconds / intervalSeconds());
    };
    return intervalsAfter(steps) > intervalsAfter(steps - 1);
}

void Exporter::offer(qint64 steps)
{
    pending();
    if (isDue(steps))
        take(steps);
}

void Exporter::take(qint64 steps)
{
    const bool isListed = steps == m_lastSteps;
    if (!std::exchange(m_lastIsInherited, false) && isListed)
        return;
    while (!hasRoom())
        finishOldest();

    const qint64 number = isListed ? m_count - 1 : m_count;
    Writing writing{{number, steps, secondsAfter(steps, m_stepSeconds)}, isListed};
    for (const ExportSeries& one : m_series) {
        const QString path = m_folder.filePath(one.kind->fileName(number));
        if (isListed && QFile::exists(path))
            continue;
        Capture capture = one.capture();
        writing.bytes += capture.bytes;
        writing.files.emplace_back(one.kind, std::async(std::launch::async, std::move(capture.write), path));
    }
    m_writings.push_back(std::move(writing));
    m_count = number + 1;
    m_lastSteps = steps;
}

bool Exporter::hasRoom()
{
    if (pending() == 0)
        return true;
    qint64 bytes = m_writings.back().bytes; // the next state will be much like the last
    for (const Writing& writing : m_writings)
        bytes += writing.bytes;
    return m_writings.size() < kMaxPendingStates && bytes <= kMaxPendingBytes;
}

std::size_t Exporter::pending()
{
    const auto isWritten = [](const auto& file) {
        return file.second.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    };
    while (!m_writings.empty() && std::ranges::all_of(m_writings.front().files, isWritten))
        finishOldest();
    return m_writings.size();
}

void Exporter::wait()
{
    while (!m_writings.empty())
        finishOldest();
}

void Exporter::finishOldest()
{
    Writing writing = std::move(m_writings.front());
    m_writings.pop_front();
    for (auto& [kind, write] : writing.files) {
        write.get();
        m_index->addFile(*kind, writing.state);
    }
    if (!writing.isListed)
        m_index->addState(writing.state);
}

} // namespace meniscus
