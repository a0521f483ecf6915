// Finds the particle that each pixel shows, and its colour.
#pragma once

#include "core/tank/inspection_look.h"
#include "gpu/tank/draw/canvas.h"
#include "shaders/tank/draw/inspection.h"

namespace meniscus::tank {

class ParticleLayer
{
public:
    /// `inspection` is the buffer of the InspectionParams.
    ParticleLayer(const Canvas& canvas, const TankSimulation& simulation, const gpu::Buffer& inspection);

    /// Among them are `owners` and `spheres`, which record() fills.
    const gpu::Bindings& buffers() const { return m_buffers; }
    /// Adds what the particles' kernels need, to parameters that have their scales.
    void describe(InspectionParams& params, const InspectionLook& look);
    void record(gpu::Frame& frame) const;

private:
    gpu::Kernel splatKernel(bool findsOwners, bool drawsLarge) const;
    void learnStarts();

    const Canvas& m_canvas;
    const TankSimulation& m_simulation;
    gpu::Bindings m_buffers;
    std::array<gpu::Kernel, 2> m_splatSmall{splatKernel(false, false), splatKernel(true, false)};
    std::array<gpu::Kernel, 2> m_splatLarge{splatKernel(false, true), splatKernel(true, true)};
    gpu::Kernel m_tint = m_canvas.kernel("tint", m_buffers);
    std::optional<quint32> m_seededCount; ///< once the starts are known
    bool m_showsVelocity = false;
};

} // namespace meniscus::tank
