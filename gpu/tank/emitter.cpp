#include "gpu/tank/emitter.h"

#include <glm/common.hpp>

#include <bit>

namespace meniscus::tank {

namespace {

struct EmittedParticle
{
    Position position;
    vec4 velocity;
};

} // namespace

void Emitter::aimAt(gpu::Buffer Particles::Stream::* copy)
{
    m_copy = copy;
    m_room = 0;
}

void Emitter::load(const std::vector<NewParticle>& particles)
{
    if (particles.empty())
        return;
    if (std::ssize(particles) > m_room) {
        m_room = qint64(std::bit_ceil(particles.size()));
        m_emitted = m_context.device.storage(qint64(sizeof(EmittedParticle)) * m_room);
        m_kernels.clear();
        for (const Particles::Stream& stream : m_particles.streams)
            m_kernels.push_back(
                m_context.kernel("transfer/emit", m_context.constants("stream", int(m_kernels.size())),
                                 named("emitted", m_emitted), named("target", stream.*m_copy)));
    }

    const vec3 farthest = m_context.params().size - kWallGap;
    std::vector<EmittedParticle> entries;
    for (const NewParticle& particle : particles) {
        const vec3 place =
            glm::clamp(vec3(particle.place) / m_context.params().cellSize, vec3(kWallGap), farthest);
        entries.push_back({{place.x, place.y, place.z, m_particles.nextId}, vec4(particle.velocity, 0)});
        m_particles.nextId = (m_particles.nextId + 1) % kDeadId;
    }
    m_context.device.upload(m_emitted, gpu::bytesOfAll(entries));
}

void Emitter::record(gpu::Frame& frame) const
{
    for (const gpu::Kernel& kernel : m_kernels)
        frame.dispatch(kernel, gpu::groupsFor(m_context.params().emittedCount, kGroupSize));
}

} // namespace meniscus::tank
