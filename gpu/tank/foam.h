// Foam, spray and bubbles (Ihmsen et al. 2012): a pool of flecks that follow the water and never act on it.
#pragma once

#include "core/tank/foam_settings.h"
#include "gpu/tank/prefix_sum.h"
#include "shaders/tank/foam/flecks.h"

#include <optional>

namespace meniscus::tank {

class Foam
{
public:
    Foam(const Fields& fields, const Setup& setup) : m_fields(fields), m_setup(setup) {}

    /// In flecks, and 0 while foam is off.
    static qint64 capacityFor(const FoamSettings& settings, const Setup& setup);

    /// Makes, keeps or frees the pool, as the preset's knobs say.
    void apply(const Preset& preset);

    QByteArray save() const;
    /// Takes TankState::foam. Flecks that were saved from a larger pool are dropped.
    void restore(const QByteArray& bytes);

    /// After a step's last scatter. `seconds` tells the step from the others.
    void record(gpu::Frame& frame, double seconds) const;

    /// The buffers of shaders/tank/foam/pool.glsl, or none while foam is off.
    gpu::Bindings pool() const { return m_pool ? m_pool->buffers : gpu::Bindings(); }
    /// Enough groups for a kernel that strides over the flecks.
    qint64 groups() const;
    /// In cells. A finer grid has smaller flecks, and more of them.
    double fleckRadius() const;

private:
    struct Pool
    {
        qint64 capacity;
        gpu::Bindings buffers;
        gpu::Kernel move;
        gpu::Kernel count;
        PrefixSum birthStarts;
        gpu::Kernel make;
    };

    const Fields& m_fields;
    const Setup& m_setup;
    FoamSettings m_settings{};
    std::optional<Pool> m_pool;
};

} // namespace meniscus::tank
