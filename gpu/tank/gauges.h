// Measures the water on the device: its totals, its probes and the hash of its state.
#pragma once

#include "gpu/tank/loads.h"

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
    /// Both must outlive the gauges.
    Gauges(const Fields& fields, const Setup& setup, int solids);

    /// Takes the probes' new places.
    void followEdit() const;

    Loads& loads() { return m_loads; }

    /// Belongs after the present velocities are found.
    void measure(gpu::Frame& frame);

    /// The values of Setup::metrics(). Call it once the frame of measure() is submitted, and while it lasts.
    std::vector<double> row(const Tally& tally, const StepReport& report);

    /// In a frame of its own.
    quint64 hash() const;

private:
    bool has(ProbeKind kind) const;
    double reading(size_t probe, int column) const;

    const Fields& m_fields;
    const Setup& m_setup;
    gpu::Bindings m_probes;
    gpu::Kernel m_particleSums = m_fields.kernel("measure/particle_sums");
    gpu::Kernel m_volume = m_fields.kernel("measure/volume");
    gpu::Kernel m_heights = m_fields.kernel("measure/height_probes", m_probes);
    gpu::Kernel m_velocities = m_fields.kernel("measure/velocity_probes", m_probes);
    Loads m_loads;
    gpu::Kernel m_floor = m_fields.kernel("measure/floor");
    gpu::Kernel m_hash = m_fields.schemeKernel("measure/hash");
    const QByteArray* m_readings = nullptr;
    const QByteArray* m_floorDensity = nullptr;
};

} // namespace meniscus::tank
