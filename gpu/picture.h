// A render target without a window, and the pictures that are taken with it.
#pragma once

#include "core/profile/pass_costs.h"
#include "gpu/renderer.h"

#include <QImage>

class QPainter;

namespace meniscus::gpu {

class Device;
class Target;

class Picture
{
public:
    /// Throws if the device can't make a target of this size.
    Picture(Device& device, QSize size);
    ~Picture();
    Q_DISABLE_COPY_MOVE(Picture)

    /// A renderer that has drawn here can go on doing so. It throws as the constructor does.
    void resize(QSize size);

    /// Draws in a frame of its own, and returns what that cost.
    PassCosts draw(Renderer& renderer, const Preset& preset, const View& view);

    /// What was drawn last, without its legend.
    QImage pixels(QImage::Format format);
    /// The same for a file.
    QImage image(bool withLegend = true);

private:
    Device& m_device;
    std::unique_ptr<Target> m_target;
    Legend m_legend;
    View m_view;
};

/// Replaces the file in one step with a PNG that carries a preset, so that it can be opened as one.
void writePng(QImage image, const QByteArray& presetJson, const QString& path);

/// The room that a legend takes, in device-independent pixels.
constexpr QSize kLegendSize(200, 58);

/// Paints from the painter's origin, in its font.
void paintLegend(QPainter& painter, const Legend& legend, bool dark);

} // namespace meniscus::gpu
