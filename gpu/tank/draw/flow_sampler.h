// Reads a quantity of the flow back from the device, at evenly spaced places.
#pragma once

#include "gpu/tank/tank_simulation.h"
#include "shaders/tank/draw/inspection.h"

namespace meniscus::tank {

/// Each call runs a frame or two. It holds nothing on the device until the first.
class FlowSampler
{
public:
    explicit FlowSampler(const TankSimulation& simulation) : m_simulation(simulation) {}

    const Setup& setup() const { return m_simulation.setup(); }

    /// In SI units, and NaN out of the water.
    std::vector<double> sample(int quantity, const SampleLattice& lattice);
    /// The same without those.
    std::vector<double> sampleWater(int quantity, const SampleLattice& lattice);
    /// As in InspectionParams.
    double meanHead();

    /// Few enough cells to sample for every picture, from all over the tank.
    SampleLattice overview() const;

private:
    std::vector<double> run(int quantity, SampleLattice lattice);

    const TankSimulation& m_simulation;
    gpu::Bindings m_buffers;
    std::optional<gpu::Kernel> m_kernel;
};

/// The centres of no more than `most` cells, from all over the box of `count` cells that starts at `first`.
SampleLattice cellLattice(ivec3 first, ivec3 count, qint64 most);

} // namespace meniscus::tank
