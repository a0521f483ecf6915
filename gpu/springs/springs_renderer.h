// Draws the spring grid's tiles, between two ticks.
#pragma once

#include "core/springs/springs_simulation.h"
#include "gpu/cover_image.h"
#include "gpu/device/frame.h"
#include "gpu/renderer.h"
#include "shaders/springs/tile_params.h"

#include <optional>

namespace meniscus::springs {

class SpringsRenderer : public gpu::Renderer
{
public:
    SpringsRenderer(gpu::Device& device, const SpringGrid& grid);
    ~SpringsRenderer() override;

    void render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                const gpu::View& view) override;
    QRectF pictureRect(QSize target, const Preset& preset) const override;
    bool interpolates() const override { return true; }

private:
    /// All that the texture and the pipeline depend on.
    struct Material
    {
        TileShape shape;
        QString text;
        QString font;
        QString image;
        double cellPixels;

        bool operator==(const Material&) const = default;
    };

    double pitchIn(QSize target, const Look& look) const;
    QRectF gridRect(QSize target, const Look& look) const;
    TileParams tileParams(QSize target, const Look& look, bool dark) const;
    void useMaterial(gpu::Frame& frame, const Material& material);
    QImage mosaicPicture(const Material& material);

    gpu::Device& m_device;
    const SpringGrid& m_grid;
    gpu::Bindings m_buffers;
    std::shared_ptr<QRhiSampler> m_sampler;
    std::optional<gpu::Texture> m_texture;
    std::optional<gpu::Drawing> m_drawing;
    std::optional<Material> m_material;
    gpu::CoverImage m_image;
    glm::ivec2 m_cells{1};
    int m_letterCount = 0;
};

} // namespace meniscus::springs
