#include "core/run/export_options.h"

#include "core/export/export_index.h"
#include "core/preset/json_records.h"
#include "core/run/run_folder.h"
#include "core/text.h"

#include <QImageReader>

namespace meniscus {
namespace {

QStringList namesOfKinds(const QList<const ExportKind*>& kinds)
{
    QStringList names;
    for (const ExportKind* kind : kinds)
        names.append(kind->name);
    return names;
}

} // namespace

QList<const ExportKind*> ExportOptions::allKinds() const
{
    return video && !kinds.contains(&kFrameExport) ? kinds + QList{&kFrameExport} : kinds;
}

QStringList ExportOptions::arguments() const
{
    return {"--export=" + (kinds.isEmpty() ? kNoExport : namesOfKinds(kinds).join(',')),
            "--every=" + exactNumber(everySeconds),
            QString("--size=%1x%2").arg(size.width()).arg(size.height()), video ? "--video" : "--no-video",
            picture ? "--picture" : "--no-picture"};
}

Json exportsToJson(const ExportOptions& options)
{
    return {{"kinds", listOfTexts(namesOfKinds(options.kinds))},
            {"every_s", options.everySeconds},
            {"width", options.size.width()},
            {"height", options.size.height()},
            {"video", options.video},
            {"picture", options.picture}};
}

std::optional<ExportOptions> exportsInJson(const Json& json)
{
    const auto side = [&](const char* key) {
        return int(std::clamp(numberIn(memberOf(json, key)), 0.0, 1e9));
    };
    ExportOptions options{.everySeconds = numberIn(memberOf(json, "every_s")),
                          .size = {side("width"), side("height")},
                          .video = memberOf(json, "video") == true,
                          .picture = memberOf(json, "picture") == true};
    for (const QString& name : textsIn(memberOf(json, "kinds")))
        for (const ExportKind* kind : exportKinds())
            if (name == kind->name && !options.kinds.contains(kind))
                options.kinds.append(kind);
    return options.everySeconds > 0 && !options.size.isEmpty() ? std::optional(options) : std::nullopt;
}

ExportOptions exportsSeenIn(const QString& folder)
{
    const QDir top(folder);
    const std::vector<ExportedState> states = readExportedStates(folder);
    ExportOptions options;
    QString picture = RunFolder::kFinalPicture;
    if (!states.empty()) {
        for (const ExportKind* kind : exportKinds())
            if (top.exists(kind->fileName(states.back().number)))
                options.kinds.append(kind);
        // A run writes its record last. A later video is one that the user made from the frames.
        constexpr int kCopyingSeconds = 2;
        const QFileInfo video(top, kExportVideo), record(top, RunFolder::kRecord);
        options.video = options.kinds.contains(&kFrameExport) && video.exists() &&
                        video.lastModified() <= record.lastModified().addSecs(kCopyingSeconds);
        if (options.kinds.contains(&kFrameExport))
            picture = kFrameExport.fileName(states.back().number);
    }
    if (const QSize size = QImageReader(top.filePath(picture)).size(); !size.isEmpty())
        options.size = size;
    // The last state may be there only because the run ended. Each other is up to a step after its time.
    if (const qsizetype intervals = std::ssize(states) - 2; intervals > 0) {
        const ExportedState& due = states[intervals];
        const double span = due.seconds - states.front().seconds;
        if (span > 0 &&
            std::abs(span - double(intervals) * options.everySeconds) >= due.seconds / double(due.steps))
            options.everySeconds = roundedToDigits(span / double(intervals), 12);
    }
    return options;
}

} // namespace meniscus
