#include "gpu/picture.h"

#include "core/error.h"
#include "core/files.h"
#include "core/preset/preset_png.h"
#include "core/text.h"
#include "gpu/device/frame.h"

#include <QBuffer>
#include <QPainter>

namespace meniscus::gpu {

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

PassCosts Picture::draw(Renderer& renderer, const Preset& preset, const View& view)
{
    m_legend = renderer.legend(preset);
    m_view = view;
    Frame frame(m_device);
    renderer.render(frame, *m_target, preset, view);
    frame.submit();
    return frame.costs();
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
    QImage image = pixels(QImage::Format_RGB32);
    if (withLegend && !m_legend.title.isEmpty()) {
        QPainter painter(&image);
        QFont font = painter.font();
        font.setPixelSize(12);
        painter.setFont(font);
        painter.scale(m_view.pixelRatio, m_view.pixelRatio);
        painter.translate(8, image.height() / m_view.pixelRatio - kLegendSize.height() - 8);
        paintLegend(painter, m_legend, m_view.dark);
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

void paintLegend(QPainter& painter, const Legend& legend, bool dark)
{
    const QRectF area = QRectF(QPointF(), kLegendSize).adjusted(8, 4, -8, -4);
    const QColor ink = dark ? QColor(0xd5dbe3) : QColor(0x2a313b);
    if (legend.colors.isEmpty()) {
        painter.setPen(ink);
        painter.drawText(area, Qt::AlignBottom | Qt::AlignLeft, legend.title);
        return;
    }
    const QRectF bar(area.left(), area.center().y() - 4, area.width(), 8);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    for (qsizetype i = 0; i < legend.colors.size(); ++i)
        ramp.setColorAt(double(i) / double(legend.colors.size() - 1), legend.colors[i]);

    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ramp);
    painter.drawRoundedRect(bar, 2, 2);
    painter.setPen(ink);
    painter.drawText(area, Qt::AlignTop | Qt::AlignLeft, legend.title);
    const auto label = [&](Qt::Alignment side, double value) {
        const double rounded = roundedToDigits(value, 3); // 4000, and not 4e+03
        painter.drawText(area, int(Qt::AlignBottom | side), QString::number(rounded));
    };
    label(Qt::AlignLeft, legend.min);
    label(Qt::AlignHCenter, (legend.min + legend.max) / 2);
    label(Qt::AlignRight, legend.max);
}

} // namespace meniscus::gpu
