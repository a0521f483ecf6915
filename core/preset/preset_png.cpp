#include "core/preset/preset_png.h"

#include "core/error.h"

#include <QFileInfo>
#include <QImageReader>

namespace meniscus {

bool isPngFile(const QString& path)
{
    // What is read from a pipe would be gone.
    QFile file(path);
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && QImageReader(&file, "png").canRead();
}

QByteArray presetInPng(const QString& path)
{
    // For the largest picture that a device draws. Qt's own limit is 256.
    constexpr int kMaxPictureMebibytes = 4096;
    QImageReader::setAllocationLimit(kMaxPictureMebibytes);
    // QImageReader::text() would skip the pixels, but it also merges the spaces in the text.
    const QImage picture(path, "PNG");
    if (picture.isNull())
        throw badInput("this picture is damaged. Get a new copy of the file.");
    const QString json = picture.text(kPresetInPicture);
    if (json.isEmpty())
        throw badInput("this picture carries no preset, or a damaged one. Use a PNG as Meniscus wrote it; "
                       "editors and websites often strip the preset out.");
    return json.toUtf8();
}

} // namespace meniscus
