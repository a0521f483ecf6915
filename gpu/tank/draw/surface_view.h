// Shows the water as a clear liquid.
#pragma once

#include "gpu/tank/draw/water_view.h"

namespace meniscus::tank {

class SurfaceView : public WaterView
{
public:
    explicit SurfaceView(const Canvas& canvas) : m_canvas(canvas) {}

    void record(gpu::Frame& frame, const Preset& /*preset*/, const Stage& /*stage*/) override
    {
        frame.pass("surface");
        m_canvas.trace(frame, m_surface);
    }

private:
    const Canvas& m_canvas;
    gpu::Kernel m_surface = m_canvas.kernel("surface");
};

} // namespace meniscus::tank
