// Shows the water as a clear liquid.
#pragma once

#include "gpu/tank/draw/foam_layer.h"

namespace meniscus::tank {

/// It must outlive neither its canvas nor its simulation.
class ClearView
{
public:
    ClearView(const Canvas& canvas, const Foam& foam) : m_canvas(canvas), m_foam(canvas, foam) {}

    void record(gpu::Frame& frame, const Preset& preset)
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
