// A render target without a window, and the pictures that are taken with it.
#pragma once

#include "core/profile/pass_costs.h"
#include "gpu/annotations.h"

#include <QImage>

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
    QSize size() const;

    /// Draws in a frame of its own, and returns what that cost.
    PassCosts draw(Renderer& renderer, const Preset& preset, const View& view);

    /// What was drawn last, without its annotations.
    QImage pixels(QImage::Format format);
    const Annotations& annotations() const { return m_annotations; }
    /// The same with them.
    QImage image(bool withLegend = true);

    /// Draws a picture for a file, which is transparent if the preset asks for a clear background.
    QImage take(Renderer& renderer, const Preset& preset, const View& view, bool withLegend = true);

private:
    QImage annotated(QImage image, bool withLegend) const;

    Device& m_device;
    std::unique_ptr<Target> m_target;
    Annotations m_annotations;
    double m_pixelRatio = 1;
};

/// Replaces the file in one step with a PNG that carries a preset, so that it can be opened as one.
void writePng(QImage image, const QByteArray& presetJson, const QString& path);

} // namespace meniscus::gpu
