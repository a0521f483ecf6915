// One way to show the water on the stage.
#pragma once

#include "gpu/tank/draw/stage.h"

namespace meniscus::tank {

/// It is made for one canvas and one simulation, and must not outlive either.
class WaterView
{
public:
    WaterView() = default;
    virtual ~WaterView() = default;
    Q_DISABLE_COPY_MOVE(WaterView)

    /// Records its passes, one of which is Canvas::trace().
    virtual void record(gpu::Frame& frame, const Preset& preset, const Stage& stage) = 0;

    /// As Renderer::readout(), for a point in traced pixels.
    virtual QString readout(const QPointF& /*pixel*/, const Preset& /*preset*/) { return {}; }
};

} // namespace meniscus::tank
