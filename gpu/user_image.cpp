#include "gpu/user_image.h"

#include "core/error.h"

#include <QCache>
#include <QColorSpace>
#include <QDateTime>
#include <QFileInfo>
#include <QImageReader>

namespace meniscus::gpu {
namespace {

/// The largest cameras in phones have 200 million.
constexpr qint64 kMaxImagePixels = 250'000'000;
/// For so many pixels with 16 bits to a channel. Qt's own limit is 256.
constexpr int kMaxImageMebibytes = 2048;
/// Every Vulkan device takes a texture of this size.
constexpr int kMaxImageSide = 4096;
constexpr int kRememberedImages = 4;

QImage decodeImage(const QString& path)
{
    QImageReader reader(path);
    reader.setDecideFormatFromContent(true);
    reader.setAutoTransform(true);
    const QSize size = reader.size();
    if (qint64(size.width()) * size.height() > kMaxImagePixels)
        throw badInput(QString("%1 has %2×%3 pixels, and the limit is %4 million. Scale it down.")
                           .arg(path, QString::number(size.width()), QString::number(size.height()),
                                QString::number(kMaxImagePixels / 1'000'000)));
    // A JPEG is then never held at its full size.
    if (std::max(size.width(), size.height()) > kMaxImageSide)
        reader.setScaledSize(
            size.scaled(kMaxImageSide, kMaxImageSide, Qt::KeepAspectRatio).expandedTo({1, 1}));
    QImageReader::setAllocationLimit(kMaxImageMebibytes);
    QImage image = reader.read();
    if (image.isNull())
        throw badInput(QString("%1 can't be read as an image (%2). Choose a PNG or JPEG file.")
                           .arg(path, reader.errorString().toLower()));

    if (image.colorSpace().isValid())
        image.convertToColorSpace(QColorSpace::SRgb);
    image.setDevicePixelRatio(1); // a name such as photo@2x.png sets another
    return image.convertToFormat(QImage::Format_RGBA8888_Premultiplied);
}

} // namespace

QImage loadUserImage(const QString& path)
{
    const QFileInfo file(path);
    if (!file.exists())
        throw badInput(path + " does not exist. Check the path, or choose another image.");
    if (!file.isFile())
        throw badInput(path + " is not a file. Choose a PNG or JPEG file.");
    if (!file.isReadable())
        throw badInput(path + " can't be read. Check its permissions, or choose another image.");

    // Every edit of a knob checks the preset's image again.
    thread_local QCache<QString, QImage> remembered(kRememberedImages);
    const QString version = QString("%1 %2 ").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch()) +
                            file.absoluteFilePath();
    if (const QImage* image = remembered.object(version))
        return *image;
    QImage image = decodeImage(path);
    remembered.insert(version, new QImage(image));
    return image;
}

} // namespace meniscus::gpu
