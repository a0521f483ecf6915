#include "app/export_options.h"

#include "core/error.h"
#include "core/study/video_encoder.h"

#include <cmath>

namespace meniscus::app {

void ExportOptions::addKinds(const QString& list)
{
    for (const QString& name : list.split(',')) {
        const ExportKind* kind = within("--export", [&] { return &exportKindNamed(name.trimmed()); });
        if (!kinds.contains(kind))
            kinds.append(kind);
    }
}

void ExportOptions::setEvery(const QString& seconds)
{
    const QStringList parts = seconds.split('/');
    everySeconds = parts.size() == 2 ? parts[0].toDouble() / parts[1].toDouble() : seconds.toDouble();
    if (!std::isfinite(everySeconds) || everySeconds <= 0)
        throw badInput(
            QString("--every: \"%1\" is no time above 0. Give seconds, as in 0.05 or 1/30.").arg(seconds));
}

void ExportOptions::setSize(const QString& widthByHeight)
{
    const QStringList sides = widthByHeight.toLower().replace(u'×', 'x').split('x');
    size = sides.size() == 2 ? QSize(sides[0].toInt(), sides[1].toInt()) : QSize();
    if (size.isEmpty())
        throw badInput(
            QString("--size: \"%1\" is no size. Give the width and height in pixels, as in 1280x720.")
                .arg(widthByHeight));
}

void ExportOptions::addVideo()
{
    within("--video", VideoEncoder::requireInstalled);
    addKinds(kFrameExport.name);
    video = true;
}

} // namespace meniscus::app
