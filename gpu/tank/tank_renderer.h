// Draws the tank's particles straight from the solver's buffers, and its solids, on a ruled floor inside its
// outline.
#pragma once

#include "gpu/renderer.h"
#include "gpu/tank/solid_drawing.h"
#include "gpu/tank/tank_simulation.h"

namespace meniscus::tank {

class TankRenderer : public gpu::Renderer
{
public:
    TankRenderer(gpu::Device& device, const TankSimulation& simulation);

    void render(gpu::Frame& frame, QRhiRenderTarget& target, const Preset& preset,
                const gpu::View& view) override;
    gpu::Legend legend(const Preset& preset) const override;
    std::optional<glm::dmat4> clipFromScene(QSize target, const Preset& preset) const override;

private:
    std::vector<SolidDrawing::Solid> solids() const;
    DrawParams drawParams(QSize size, const Preset& preset, const gpu::View& view) const;

    gpu::Device& m_device;
    const TankSimulation& m_simulation;
    gpu::Bindings m_buffers;
    gpu::Drawing m_particles;
    gpu::Drawing m_floor;
    gpu::Drawing m_outline;
    SolidDrawing m_solids{m_device, m_buffers["draw"]};
};

} // namespace meniscus::tank
