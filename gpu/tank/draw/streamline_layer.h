// Follows the present velocity from seeds, and draws the lines over a traced picture.
#pragma once

#include "gpu/tank/draw/canvas.h"
#include "shaders/tank/draw/inspection.h"

namespace meniscus::tank {

/// `pixelRatio` is that of the traced picture.
StreamlineParams streamlineParams(const Setup& setup, const Values& knobs, double pixelRatio);

class StreamlineLayer
{
public:
    /// `inspection` is the buffer of the InspectionParams.
    StreamlineLayer(const Canvas& canvas, const gpu::Buffer& inspection, int seedCount);

    int seedCount() const { return m_seedCount; }
    /// After Canvas::trace().
    void record(gpu::Frame& frame, const StreamlineParams& params) const;

private:
    const Canvas& m_canvas;
    int m_seedCount;
    gpu::Bindings m_buffers;
    gpu::Kernel m_trace = m_canvas.kernel("streamline_trace", m_buffers);
    gpu::Kernel m_splat = m_canvas.kernel("streamline_splat", m_buffers);
    gpu::Kernel m_blend = m_canvas.kernel("streamline_blend", m_buffers);
};

} // namespace meniscus::tank
