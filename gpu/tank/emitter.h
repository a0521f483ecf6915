// Appends the particles that inflows and the pointer bring.
#pragma once

#include "core/tank/jet.h"
#include "gpu/tank/fields.h"

namespace meniscus::tank {

class Emitter
{
public:
    /// `streams` are the buffers that the gather writes, in the order of particleStreams().
    Emitter(Fields& fields, std::vector<gpu::Buffer> streams)
        : m_fields(fields), m_streams(std::move(streams))
    {
    }

    /// Takes the particles of the coming substep, and gives them their ids.
    void load(const std::vector<NewParticle>& particles);

    /// Belongs between the gather and the sort.
    void record(gpu::Frame& frame) const;

private:
    Fields& m_fields;
    std::vector<gpu::Buffer> m_streams;
    qint64 m_room = 0;
    gpu::Buffer m_emitted;
    std::vector<gpu::Kernel> m_kernels;
};

} // namespace meniscus::tank
