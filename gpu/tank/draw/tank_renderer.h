// Draws the tank straight from the solver's buffers. It is all compute shaders, as cards that are built for
// compute rasterize slowly.
#pragma once

#include "gpu/tank/draw/water_view.h"

namespace meniscus::tank {

class TankRenderer : public gpu::Renderer
{
public:
    TankRenderer(gpu::Device& device, const TankSimulation& simulation)
        : m_device(device), m_simulation(simulation)
    {
    }

    void render(gpu::Frame& frame, const gpu::Target& target, const Preset& preset,
                const gpu::View& view) override;
    gpu::Legend legend(const Preset& preset) const override;
    QString readout(const QPointF& pixel, const Preset& preset) override;
    std::optional<glm::dmat4> clipFromScene(QSize target, const Preset& preset) const override;

private:
    QSize tracedSize(QSize target, const StageLook& look, const gpu::View& view) const;
    std::unique_ptr<WaterView> makeView(StageLook::View kind) const;

    gpu::Device& m_device;
    const TankSimulation& m_simulation;
    std::unique_ptr<Canvas> m_canvas;
    std::unique_ptr<WaterView> m_view;
    StageLook::View m_viewKind{};
};

} // namespace meniscus::tank
