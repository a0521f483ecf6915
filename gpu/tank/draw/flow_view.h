// Shows the flow: any of a slice, the particles, the surface, coloured solids and streamlines, together.
#pragma once

#include "gpu/tank/draw/color_scale.h"
#include "gpu/tank/draw/particle_layer.h"
#include "gpu/tank/draw/stage.h"
#include "gpu/tank/draw/streamline_layer.h"

namespace meniscus::tank {

/// It must outlive neither its canvas nor its simulation. A layer that is not shown holds nothing on the
/// device.
class FlowView
{
public:
    FlowView(const Canvas& canvas, const TankSimulation& simulation)
        : m_canvas(canvas), m_simulation(simulation)
    {
    }

    void record(gpu::Frame& frame, const Values& knobs, const ColorScales& scales, const Stage& stage,
                double pixelRatio);
    /// As Renderer::readout(), for a point in traced pixels.
    QString readout(const QPointF& pixel);

private:
    const gpu::Kernel& layersKernel(bool withParticles);

    const Canvas& m_canvas;
    const TankSimulation& m_simulation;
    InspectionParams m_params{}; ///< of the last picture
    gpu::Bindings m_buffers{{"inspection", m_canvas.device().uniforms(gpu::bytesOf(m_params))},
                            {"reading", m_canvas.device().storage(qint64(sizeof(Reading)))},
                            {"owners", m_canvas.device().storage(qint64(sizeof(uint)))},
                            {"spheres", m_canvas.device().storage(qint64(sizeof(vec4)))}};
    std::optional<ParticleLayer> m_particles;
    std::optional<StreamlineLayer> m_streamlines;
    std::optional<gpu::Kernel> m_layers;
    std::optional<gpu::Kernel> m_read;
};

} // namespace meniscus::tank
