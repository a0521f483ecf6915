#include "tests/support/experiment.h"

#include "core/preset/preset_file.h"
#include "tests/support/tank_rig.h"

#include <cmath>

namespace meniscus::test {

QMap<QString, Curve> runExperiment(const QString& presetName, double seconds)
{
    TankRig rig(loadPreset(presetName, {&tank::tankType()}));
    const std::vector<Metric> metrics = rig.simulation.metrics();
    QMap<QString, Curve> curves;
    while (true) {
        const std::vector<double> values = rig.simulation.measure();
        for (size_t i = 0; i < metrics.size(); ++i) {
            curves[metrics[i].key].x.push_back(rig.time());
            curves[metrics[i].key].y.push_back(values[i]);
        }
        if (rig.time() >= seconds)
            return curves;
        rig.step();
    }
}

Curve measuredCurve(const QString& fileName, size_t column)
{
    Curve curve;
    for (const std::vector<double>& row : measuredData(fileName)) {
        curve.x.push_back(row.front());
        curve.y.push_back(row.at(column));
    }
    return curve;
}

double rmsError(const Curve& simulated, const Curve& measured, double until, double offset)
{
    double squares = 0;
    size_t count = 0;
    for (; count < measured.x.size() && measured.x[count] <= until; ++count)
        squares += std::pow(simulated.at(measured.x[count]) - measured.y[count] - offset, 2);
    return std::sqrt(squares / double(count));
}

double integral(const Curve& curve, double from, double to)
{
    double area = 0;
    for (size_t i = 1; i < curve.x.size(); ++i) {
        const double start = std::max(curve.x[i - 1], from);
        const double end = std::min(curve.x[i], to);
        if (start < end)
            area += (end - start) * curve.at((start + end) / 2);
    }
    return area;
}

Peak highestBetween(const Curve& curve, double from, double to)
{
    Peak peak{std::nan(""), -std::numeric_limits<double>::infinity()};
    for (size_t i = 0; i < curve.x.size(); ++i)
        if (curve.x[i] >= from && curve.x[i] <= to && curve.y[i] > peak.value)
            peak = {curve.x[i], curve.y[i]};
    return peak;
}

} // namespace meniscus::test
