// Measures the water on the device: its totals, its probes and the hash of its state.
//
// Reads: the particles, the grid, the cut cells and the reactions.
#pragma once

#include "core/tank/tank_metrics.h"
#include "gpu/tank/loads.h"
#include "gpu/tank/pools.h"

namespace meniscus::tank {

/// How the solver fared over one step.
struct StepReport
{
    int substeps = 0;
    int totalIterations = 0;
    int worstIterations = 0;
    double worstResidual = 0;
    double trueResidual = 0;
};

class Gauges
{
public:
    /// The context and the set-up must outlive the gauges.
    Gauges(Context& context, Memory& memory, const Setup& setup, const Particles& particles,
           const MacGrid& grid, const CutCells& cells, const Reactions& reactions, int solids);

    /// Takes the probes' new places.
    void followEdit() const;

    Loads& loads() { return m_loads; }

    /// Belongs after the projection. The particles' sums come with their present velocities.
    void measure(gpu::Frame& frame);
    /// It may run beside the rest.
    void measureVolume(gpu::Frame& frame) const;

    /// The values of Setup::metrics(). Call it once the frame of measure() is submitted, and while it lasts.
    std::vector<double> row(const Tally& tally, const StepReport& report,
                            const std::array<double, 3>& passed);

    /// In a frame of its own.
    quint64 hash() const;

private:
    bool needs(Sampler sampler) const { return samples(m_setup.scene.probes, sampler); }
    /// None if no probe needs it.
    std::optional<gpu::Kernel> kernelFor(Sampler sampler, const QString& name) const;
    glm::dvec3 readingOf(size_t probe) const;
    Totals totalsOf(const Tally& tally, const StepReport& report) const;

    Context& m_context;
    const Setup& m_setup;
    gpu::Buffer m_places;
    gpu::Buffer m_ends;
    gpu::Buffer m_readings;
    gpu::Buffer m_sums;
    gpu::Buffer m_floorDensity;
    gpu::Bindings m_buffers;
    gpu::Kernel m_volume = m_context.kernel("measure/volume", m_buffers);
    std::optional<gpu::Kernel> m_heights = kernelFor(Sampler::Column, "height_probes");
    std::optional<gpu::Kernel> m_velocities = kernelFor(Sampler::Velocity, "velocity_probes");
    std::optional<gpu::Kernel> m_floor = kernelFor(Sampler::Floor, "floor");
    std::optional<gpu::Kernel> m_regions = kernelFor(Sampler::Region, "volume_probes");
    gpu::Kernel m_hash;
    Pools m_pools;
    Loads m_loads;
    const QByteArray* m_readingBytes = nullptr;
    const QByteArray* m_sumBytes = nullptr;
    const QByteArray* m_floorBytes = nullptr;
};

} // namespace meniscus::tank
