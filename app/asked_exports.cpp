#include "app/asked_exports.h"

#include "core/error.h"
#include "core/export/video_encoder.h"

#include <cmath>

namespace meniscus::app {

void AskedExports::addKinds(const QString& list)
{
    QList<const ExportKind*>& all = kinds ? *kinds : kinds.emplace();
    for (const QString& name : list == kNoExport ? QStringList() : list.split(',')) {
        const ExportKind* kind = within("--export", [&] { return &exportKindNamed(name.trimmed()); });
        if (!all.contains(kind))
            all.append(kind);
    }
}

void AskedExports::setEvery(const QString& seconds)
{
    const QStringList parts = seconds.split('/');
    everySeconds = parts.size() == 2 ? parts[0].toDouble() / parts[1].toDouble() : seconds.toDouble();
    if (!std::isfinite(*everySeconds) || *everySeconds <= 0)
        throw badInput(
            QString("--every: \"%1\" is no time above 0. Give seconds, as in 0.05 or 1/30.").arg(seconds));
}

void AskedExports::setSize(const QString& widthByHeight)
{
    const QStringList sides = widthByHeight.toLower().replace(u'×', 'x').split('x');
    size = sides.size() == 2 ? QSize(sides[0].toInt(), sides[1].toInt()) : QSize();
    if (size->isEmpty())
        throw badInput(
            QString("--size: \"%1\" is no size. Give the width and height in pixels, as in 1280x720.")
                .arg(widthByHeight));
}

ExportOptions AskedExports::over(const std::optional<ExportOptions>& earlier) const
{
    const ExportOptions before = earlier.value_or(ExportOptions());
    ExportOptions options{kinds.value_or(before.kinds), everySeconds.value_or(before.everySeconds),
                          size.value_or(before.size), video.value_or(before.video),
                          picture.value_or(before.picture)};
    if (options.video)
        within(video ? "--video" : "the earlier run's --video, which --no-video turns off",
               VideoEncoder::requireInstalled);
    return options;
}

} // namespace meniscus::app
