#include "core/export/trace.h"

#include "core/preset/json.h"

#include <array>
#include <cmath>

namespace meniscus {
namespace {

enum Track { FrameTrack, GpuTrack, CpuTrack, TrackCount };

QByteArray jsonString(const QString& text)
{
    return formatJson(toJson(text)).trimmed();
}

QByteArray microseconds(qint64 nanoseconds)
{
    return QByteArray::number(double(nanoseconds) / 1000, 'f', 3);
}

} // namespace

QByteArray formatTrace(const Timeline& timeline, const QString& caption)
{
    // A long history has a million events, which is too many for a document in memory.
    QByteArray json = R"({"displayTimeUnit":"ms","traceEvents":[)"
                      R"({"name":"process_name","ph":"M","pid":1,"args":{"name":)" +
                      jsonString(caption) + "}}";
    const auto addEvent = [&](const QByteArray& name, int track, const QByteArray& fields) {
        json += ",\n{\"name\":" + name + R"(,"pid":1,"tid":)" + QByteArray::number(track + 1) + ',' + fields +
                '}';
    };
    for (int track = 0; const char* name : {"Frames", "GPU passes", "CPU passes"})
        addEvent(jsonString("thread_name"), track++, R"("ph":"M","args":{"name":)" + jsonString(name) + '}');

    std::array<qint64, TrackCount> freeFrom{}; // slices of one track must not overlap
    const auto addSlice = [&](const QByteArray& name, Track track, qint64 earliest, double ms,
                              const QByteArray& more) {
        const qint64 start = std::max(earliest, freeFrom[track]);
        freeFrom[track] = start + std::llround(ms * 1e6);
        addEvent(name, track,
                 R"("ph":"X","ts":)" + microseconds(start) + R"(,"dur":)" +
                     microseconds(freeFrom[track] - start) + more);
    };
    QByteArrayList names;
    for (const Pass& pass : timeline.passes())
        names.append(jsonString(pass.name));
    for (const Timeline::Sample& sample : timeline.samples()) {
        const qint64 start = std::llround(sample.seconds * 1e9 - sample.totalMs * 1e6);
        addSlice(R"("frame")", FrameTrack, start, sample.totalMs,
                 R"(,"args":{"step":)" + QByteArray::number(sample.step) + '}');
        for (qsizetype pass = 0; pass < names.size(); ++pass)
            if (sample.ms(pass) > 0)
                addSlice(names[pass],
                         timeline.passes()[pass].processor == Processor::Gpu ? GpuTrack : CpuTrack, start,
                         sample.ms(pass), {});
    }
    for (const KnobChanges::Change& change : timeline.changes.list())
        addEvent(jsonString(change.text()), FrameTrack,
                 R"("ph":"i","s":"p","ts":)" + microseconds(std::llround(change.at * 1e9)));
    return json + "]}\n";
}

} // namespace meniscus
