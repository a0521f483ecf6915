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

void Emitter::load(const std::vector<NewParticle>& particles)
{
    m_fields.params.emittedStart = m_fields.state.particleCount;
    m_fields.params.emittedCount = uint(particles.size());
    if (particles.empty())
        return;
    if (std::ssize(particles) > m_room) {
        m_room = qint64(std::bit_ceil(particles.size()));
        m_emitted = m_fields.device.storage(qint64(sizeof(EmittedParticle)) * m_room);
        m_kernels.clear();
        for (const gpu::Buffer& stream : m_streams)
            m_kernels.push_back(
                m_fields.kernel("transfer/emit", {{"stream", m_fields.constants(int(m_kernels.size()))},
                                                  {"emitted", m_emitted},
                                                  {"target", stream}}));
    }

    const vec3 farthest = vec3(ivec3(m_fields.layout.fine().cells)) - kWallGap;
    std::vector<EmittedParticle> entries;
    for (const NewParticle& particle : particles) {
        const vec3 place =
            glm::clamp(vec3(particle.place) / m_fields.params.cellSize, vec3(kWallGap), farthest);
        entries.push_back({{place.x, place.y, place.z, m_fields.nextId}, vec4(particle.velocity, 0)});
        m_fields.nextId = (m_fields.nextId + 1) % kDeadId;
    }
    m_fields.device.upload(m_emitted, gpu::bytesOfAll(entries));
}

void Emitter::record(gpu::Frame& frame) const
{
    for (const gpu::Kernel& kernel : m_kernels)
        frame.dispatch(kernel, gpu::groupsFor(m_fields.params.emittedCount, kGroupSize));
}

} // namespace meniscus::tank
