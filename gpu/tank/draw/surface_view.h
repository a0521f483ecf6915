// Shows the water as a clear liquid.
#pragma once

#include "gpu/tank/draw/foam_layer.h"
#include "gpu/tank/draw/water_view.h"

namespace meniscus::tank {

class SurfaceView : public WaterView
{
public:
    SurfaceView(const Canvas& canvas, const Foam& foam) : m_canvas(canvas), m_foam(canvas, foam) {}

    void record(gpu::Frame& frame, const Preset& preset, const Stage& /*stage*/) override
    {
        frame.pass("surface");
        m_canvas.trace(frame, m_surface);
        m_foam.record(frame, preset);
    }

private:
    const Canvas& m_canvas;
    gpu::Kernel m_surface = m_canvas.kernel("surface");
    FoamLayer m_foam;
};

} // namespace meniscus::tank
