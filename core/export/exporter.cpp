#include "core/export/exporter.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/run_length.h"

#include <algorithm>
#include <cmath>

namespace meniscus {

void Exporter::requireListed(const QString& folder, const Earlier& earlier)
{
    const QString table = QDir(folder).filePath(kExportTable);
    const size_t listed = readExportedStates(folder).size();
    QFile file(table);
    const bool isReadWhole =
        file.open(QIODevice::ReadOnly) && file.readAll().count('\n') == qsizetype(listed) + 1;
    const size_t mostStates = listed + (earlier.wasCutOff && isReadWhole ? kMaxPendingStates : 0);
    for (const ExportKind* kind : earlier.kinds)
        if (const QStringList files = kind->filesIn(folder, qint64(mostStates)); !files.isEmpty())
            throw badInput(QString("%1: no longer lists %2, which would be written over. Put the original "
                                   "back, or move the exports away.")
                               .arg(table, files.front()));
}

Exporter::Exporter(const QString& folder, std::vector<ExportSeries> series, double everySeconds,
                   double stepSeconds, const std::optional<Earlier>& earlier)
    : m_folder(folder), m_series(std::move(series)), m_everySeconds(everySeconds), m_stepSeconds(stepSeconds)
{
    if (earlier) {
        m_resumedSteps = earlier->resumedSteps;
        m_inherited = readExportedStates(folder);
        if (!m_inherited.empty() && wouldReplaceLast(*earlier))
            m_inherited.pop_back();
        m_count = m_inherited.empty() ? 0 : m_inherited.back().number + 1;
        for (const ExportKind* kind : earlier->kinds) // no file outlasts its row in the table
            removeOutputFiles(folder, kind->filesIn(folder, m_count));
    }
    std::vector<const ExportKind*> kinds(m_series.size());
    std::ranges::transform(m_series, kinds.begin(), &ExportSeries::kind);
    m_index = std::make_unique<ExportIndex>(folder, kinds, m_inherited);
    for (const ExportKind* kind : kinds)
        makeFolder(m_folder.filePath(kind->name));
}

Exporter::~Exporter()
{
    try {
        wait();
    } catch (const std::exception&) {
        m_writings.clear(); // whoever wants to hear of a failure calls wait()
    }
}

/// A state that was exported only because the run ended there has no place in a run that goes on. The next
/// one takes its number, if that writes each of its files again.
bool Exporter::wouldReplaceLast(const Earlier& earlier) const
{
    const ExportedState& last = m_inherited.back();
    return last.steps >= earlier.resumedSteps && !isDue(last.steps, earlier.everySeconds) &&
           std::ranges::all_of(earlier.kinds, [&](const ExportKind* kind) {
               return std::ranges::count(m_series, kind, &ExportSeries::kind) > 0 ||
                      !m_folder.exists(kind->fileName(last.number));
           });
}

bool Exporter::isDue(qint64 steps, double everySeconds) const
{
    // The margin keeps rounding, or an interval typed as 0.0333334, from putting a state a whole step late.
    const auto intervalsAfter = [&](qint64 count) {
        return std::floor((double(count) + 1e-3) * m_stepSeconds / std::max(everySeconds, m_stepSeconds));
    };
    return intervalsAfter(steps) > intervalsAfter(steps - 1);
}

void Exporter::offer(qint64 steps)
{
    pending();
    if (isDue(steps, m_everySeconds) || (!m_inherited.empty() && steps <= m_inherited.back().steps))
        take(steps);
}

void Exporter::take(qint64 steps)
{
    if (std::exchange(m_lastSteps, steps) == steps)
        return;
    const auto listed = std::ranges::lower_bound(m_inherited, steps, {}, &ExportedState::steps);
    if (listed == m_inherited.end())
        write({m_count, steps, secondsAfter(steps, m_stepSeconds)}, false);
    else if (listed->steps == steps)
        write(*listed, true);
}

void Exporter::write(const ExportedState& state, bool isListed)
{
    while (!hasRoom())
        finishOldest();
    Writing writing{state, isListed};
    for (const ExportSeries& one : m_series) {
        const QString path = m_folder.filePath(one.kind->fileName(state.number));
        if (!isListed || !QFile::exists(path))
            writing.added.append(one.kind);
        else if (state.steps == m_resumedSteps && state.steps > 0)
            continue; // the checkpoint vouches for it
        Capture capture = one.capture();
        writing.bytes += capture.bytes;
        writing.files.push_back(
            std::async(std::launch::async, std::move(capture.write), path, state.seconds));
    }
    m_writings.push_back(std::move(writing));
    m_count = std::max(m_count, state.number + 1);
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
        return file.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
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
    for (std::future<void>& file : writing.files)
        file.get();
    for (const ExportKind* kind : std::as_const(writing.added))
        m_index->addFile(*kind, writing.state);
    if (!writing.isListed)
        m_index->addState(writing.state);
}

} // namespace meniscus
