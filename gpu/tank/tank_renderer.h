// Draws the tank's particles straight from the solver's buffers, on a ruled floor inside the tank's outline.
#pragma once

#include "gpu/renderer.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {

class TankRenderer : public gpu::Renderer
{
public:
    TankRenderer(gpu::Device& device, const TankSimulation& simulation);

    void render(gpu::Frame& frame, QRhiRenderTarget& target, const Preset& preset,
                const gpu::View& view) override;
    gpu::Legend legend(const Preset& preset) const override;

private:
    DrawParams drawParams(QSize size, const Preset& preset, const gpu::View& view) const;

    gpu::Device& m_device;
    const TankSimulation& m_simulation;
    gpu::Bindings m_buffers;
    gpu::Drawing m_particles;
    gpu::Drawing m_floor;
    gpu::Drawing m_outline;
};

} // namespace meniscus::tank
