// The tank's columns of metrics.csv, each declared with what it reads.
#pragma once

#include "core/tank/tank_scene.h"

namespace meniscus::tank {

/// In SI units.
struct Totals
{
    double particles;
    double liquidCells;
    double volume;
    double centerX;
    double centerY;
    double centerZ;
    double topSpeed;
    double kineticEnergy;
    double potentialEnergy;
    double substeps;
    double iterations;
    double residual;
    double trueResidual;
    /// What has entered by the inlet, left by the far end and left by the top, if any side is open.
    std::optional<std::array<double, 3>> passed{};
};

/// The tank's own columns, then those of each probe, body and line.
std::vector<Metric> tankMetrics(const TankScene& scene, bool isOpen);

/// The values of those up to the last probe. There is a sample for each probe.
std::vector<double> tankRow(const Totals& totals, const std::vector<Probe>& probes,
                            const std::vector<ProbeSample>& samples);

} // namespace meniscus::tank
