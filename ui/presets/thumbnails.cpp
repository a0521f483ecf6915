#include "ui/presets/thumbnails.h"

#include "core/preset/preset_file.h"
#include "core/preset/preset_png.h"

#include <QCryptographicHash>
#include <QDir>
#include <QPainter>
#include <QStandardPaths>

namespace meniscus::ui {
namespace {

QString cachedThumbnailPath(Preset preset)
{
    preset.name.clear();
    preset.description.clear();
    return QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/meniscus/thumbnails/" +
           QCryptographicHash::hash(formatPreset(preset, {}), QCryptographicHash::Sha1).toHex() + ".jpg";
}

} // namespace

QImage thumbnailOf(const Preset& preset, const QString& source)
{
    if (builtInPresetNames().contains(source))
        return QImage(":/thumbnails/" + source + ".jpg");
    return QImage(isPngFile(source) ? source : cachedThumbnailPath(preset));
}

void cacheThumbnail(const Preset& preset, const QImage& picture)
{
    const QString path = cachedThumbnailPath(preset);
    if (picture.isNull() || !QDir().mkpath(QFileInfo(path).path()))
        return;
    const QImage scaled =
        picture.scaled(kThumbnailSize, Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    QRect middle(QPoint(), kThumbnailSize);
    middle.moveCenter(scaled.rect().center());
    QImage flat(kThumbnailSize, QImage::Format_RGB32); // a JPEG has no clear background
    flat.fill(Qt::white);
    QPainter(&flat).drawImage(QPoint(), scaled, middle);
    flat.save(path, "JPEG", 88);
}

} // namespace meniscus::ui
