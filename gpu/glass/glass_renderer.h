// Draws the droplets as a sheet of glass over the backdrop.
#pragma once

#include "core/glass/glass_simulation.h"
#include "gpu/cover_image.h"
#include "gpu/renderer.h"

namespace meniscus::gpu {
class Device;
}

namespace meniscus::glass {

class GlassRenderer : public gpu::Renderer
{
public:
    GlassRenderer(gpu::Device& device, const GlassSimulation& simulation);
    ~GlassRenderer() override;

    void render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                const gpu::View& view) override;
    QRectF pictureRect(QSize target, const Preset& preset) const override;
    bool interpolates() const override { return true; }

private:
    struct Canvas;

    void updateBackdrop(gpu::Frame& frame, const Artwork& artwork, bool dark);

    gpu::Device& m_device;
    const GlassSimulation& m_simulation;
    std::unique_ptr<Canvas> m_canvas;
    gpu::CoverImage m_photo;
};

} // namespace meniscus::glass
