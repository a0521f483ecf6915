// Appends the particles that inflows and the pointer bring.
//
// Writes: the particles that the gather has moved, and the next id.
#pragma once

#include "core/tank/jet.h"
#include "gpu/tank/context.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Emitter
{
public:
    Emitter(const Context& context, Particles& particles) : m_context(context), m_particles(particles) {}

    /// Says which copy of the streams the gather writes.
    void aimAt(gpu::Buffer Particles::Stream::* copy);

    /// Takes the particles of the coming substep, and gives them their ids.
    void load(const std::vector<NewParticle>& particles);

    /// Belongs between the gather and the sort.
    void record(gpu::Frame& frame) const;

private:
    const Context& m_context;
    Particles& m_particles;
    gpu::Buffer Particles::Stream::* m_copy = nullptr;
    qint64 m_room = 0;
    gpu::Buffer m_emitted;
    std::vector<gpu::Kernel> m_kernels;
};

} // namespace meniscus::tank
