#include "gpu/picture.h"

#include "core/files.h"
#include "core/model/picture_look.h"
#include "core/preset/preset_png.h"
#include "gpu/device/frame.h"

#include <QBuffer>
#include <QPainter>

namespace meniscus::gpu {
namespace {

/// What shows through a pixel is what it gains from a white ground (Smith and Blinn 1996). Water passes each
/// colour differently, so the least is taken, and on white the result is the second picture exactly.
QImage matted(const QImage& onBlack, QImage onWhite)
{
    for (int y = 0; y < onWhite.height(); ++y) {
        const auto* black = reinterpret_cast<const QRgb*>(onBlack.constScanLine(y));
        auto* white = reinterpret_cast<QRgb*>(onWhite.scanLine(y));
        for (int x = 0; x < onWhite.width(); ++x) {
            const QRgb a = white[x];
            const QRgb b = black[x];
            const int passed =
                std::max(std::min({qRed(a) - qRed(b), qGreen(a) - qGreen(b), qBlue(a) - qBlue(b)}), 0);
            white[x] = qRgba(qRed(a) - passed, qGreen(a) - passed, qBlue(a) - passed, 255 - passed);
        }
    }
    onWhite.reinterpretAsFormat(QImage::Format_ARGB32_Premultiplied);
    return onWhite;
}

} // namespace

Picture::Picture(Device& device, QSize size) : m_device(device)
{
    resize(size);
}

Picture::~Picture() = default;

void Picture::resize(QSize size)
{
    if (!m_target || m_target->size() != size)
        m_target = std::make_unique<Target>(m_device, size);
}

QSize Picture::size() const
{
    return m_target->size();
}

PassCosts Picture::draw(Renderer& renderer, const Preset& preset, const View& view)
{
    View seen = view;
    if (pictureKnobs().read(preset.knobs).background != PictureLook::Background::Theme) {
        seen.dark = false;
        seen.ground = view.ground.value_or(Qt::white);
    }
    renderer.survey(preset, seen);
    m_annotations = {renderer, preset, m_target->size(), seen};
    m_pixelRatio = view.pixelRatio;
    Frame frame(m_device);
    renderer.render(frame, *m_target, preset, seen);
    frame.submit();
    return frame.costs("record_picture"); // a step has a "record" of its own
}

QImage Picture::pixels(QImage::Format format)
{
    Frame frame(m_device);
    frame.pass("download");
    const QByteArray& bytes = frame.read(m_target->texture());
    frame.submit();

    const QSize size = m_target->size();
    const QImage view(viewAs<uchar>(bytes).data(), size.width(), size.height(), QImage::Format_RGBX8888);
    QImage image = format == view.format() ? view.copy() : view.convertToFormat(format);
    if (image.isNull())
        throw std::bad_alloc();
    return image;
}

QImage Picture::image(bool withLegend)
{
    return annotated(pixels(QImage::Format_RGB32), withLegend);
}

QImage Picture::take(Renderer& renderer, const Preset& preset, const View& view, bool withLegend)
{
    draw(renderer, preset, view);
    if (pictureKnobs().read(preset.knobs).background != PictureLook::Background::Clear)
        return image(withLegend);
    QImage onWhite = pixels(QImage::Format_RGB32);
    View blackened = view;
    blackened.ground = Qt::black;
    draw(renderer, preset, blackened);
    return annotated(matted(pixels(QImage::Format_RGB32), std::move(onWhite)), withLegend);
}

QImage Picture::annotated(QImage image, bool withLegend) const
{
    Annotations notes = m_annotations;
    if (!withLegend)
        notes.legends.clear();
    if (!notes.isEmpty()) {
        QPainter painter(&image);
        painter.scale(m_pixelRatio, m_pixelRatio);
        notes.paint(painter, QSizeF(image.size()) / m_pixelRatio);
    }
    return image;
}

void writePng(QImage image, const QByteArray& presetJson, const QString& path)
{
    image.setText(kPresetInPicture, QString::fromUtf8(presetJson));
    QBuffer png;
    if (!image.save(&png, "PNG"))
        failToWrite(path, "the picture could not be encoded");
    writeFile(path, png.data());
}

} // namespace meniscus::gpu
