// Draws foam, spray and bubbles over a traced picture of the water.
#pragma once

#include "gpu/tank/draw/canvas.h"
#include "gpu/tank/foam.h"

namespace meniscus::tank {

/// It holds nothing on the device while foam is off.
class FoamLayer
{
public:
    FoamLayer(const Canvas& canvas, const Foam& foam) : m_canvas(canvas), m_foam(foam) {}

    /// After Canvas::trace().
    void record(gpu::Frame& frame, const Preset& preset);

private:
    struct Splats
    {
        gpu::Bindings buffers;
        gpu::Kernel splat;
        gpu::Kernel blend;
    };

    const Canvas& m_canvas;
    const Foam& m_foam;
    std::optional<Splats> m_splats;
};

} // namespace meniscus::tank
