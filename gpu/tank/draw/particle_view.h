// Shows the particles as spheres.
#pragma once

#include "gpu/tank/draw/water_view.h"

namespace meniscus::tank {

class ParticleView : public WaterView
{
public:
    ParticleView(const Canvas& canvas, const TankSimulation& simulation);

    void record(gpu::Frame& frame, const Preset& preset, const Stage& stage) override;

private:
    gpu::Kernel splatKernel(bool findsOwners, bool drawsLarge) const;
    void learnStarts();

    const Canvas& m_canvas;
    const TankSimulation& m_simulation;
    gpu::Bindings m_buffers;
    std::array<gpu::Kernel, 2> m_splatSmall{splatKernel(false, false), splatKernel(true, false)};
    std::array<gpu::Kernel, 2> m_splatLarge{splatKernel(false, true), splatKernel(true, true)};
    gpu::Kernel m_tint = m_canvas.kernel("tint", m_buffers);
    gpu::Kernel m_shade = m_canvas.kernel("particles", m_buffers);
    std::optional<quint32> m_seededCount; ///< once the starts are known
};

} // namespace meniscus::tank
