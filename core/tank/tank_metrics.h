// The tank's columns of metrics.csv, each declared with what it reads.
#pragma once

#include "core/tank/probes.h"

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
};

/// The tank's own columns, then each probe's.
std::vector<Metric> tankMetrics(const std::vector<Probe>& probes);

/// Their values. There is a sample for each probe.
std::vector<double> tankRow(const Totals& totals, const std::vector<Probe>& probes,
                            const std::vector<ProbeSample>& samples);

} // namespace meniscus::tank
