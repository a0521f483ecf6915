#include "tests/support/experiment.h"

#include "core/preset/preset_file.h"
#include "tests/support/flume.h"

#include <cmath>

namespace meniscus::test {

Curves record(TankRig& rig, double seconds)
{
    const std::vector<Metric> metrics = rig.simulation.metrics();
    Curves curves;
    while (true) {
        const std::vector<double> values = rig.simulation.measure();
        for (size_t i = 0; i < metrics.size(); ++i) {
            curves[metrics[i].key].x.push_back(rig.time());
            curves[metrics[i].key].y.push_back(values[i]);
        }
        if (rig.time() > seconds - rig.simulation.stepSeconds() / 2)
            return curves;
        rig.step();
    }
}

Curves record(const QString& knobs, const SceneLists& scene, double seconds)
{
    TankRig rig(knobs, scene.text());
    return record(rig, seconds);
}

Curves runExperiment(const QString& presetName, double seconds, const QStringList& assignments)
{
    Preset preset = loadPreset(presetName, {&tank::tankType()});
    for (const QString& assignment : assignments)
        applyAssignment(preset, assignment);
    TankRig rig(preset);
    return record(rig, seconds);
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

double impulseOf(const Curve& load)
{
    double impulse = 0;
    for (size_t i = 1; i < load.x.size(); ++i)
        impulse += load.y[i] * (load.x[i] - load.x[i - 1]);
    return impulse;
}

Spread spreadAfter(const Curve& curve, double from)
{
    const std::span values =
        std::span(curve.y).subspan(std::ranges::upper_bound(curve.x, from) - curve.x.begin());
    double sum = 0;
    double squares = 0;
    for (const double value : values) {
        sum += value;
        squares += value * value;
    }
    const double mean = sum / double(values.size());
    return {mean, std::sqrt(std::max(squares / double(values.size()) - mean * mean, 0.0))};
}

double furthestFrom(const Curve& curve, double value)
{
    return std::max(highestOf(curve) - value, value - std::ranges::min(curve.y));
}

double highestOf(const Curve& curve)
{
    return std::ranges::max(curve.y);
}

double sloshingPeriod(const Curve& center)
{
    const double mean = spreadAfter(center, 0).mean;
    std::vector<double> times;
    for (size_t i = 1; i < center.x.size(); ++i)
        if (const double before = center.y[i - 1] - mean, after = center.y[i] - mean; before * after < 0)
            times.push_back(std::lerp(center.x[i - 1], center.x[i], before / (before - after)));
    return times.at(2) - times.at(0);
}

double periodOverTheory(const glm::dvec3& size, double length, const QStringList& obstacles)
{
    const double period = periodOfWave(2 * length, 0.16);
    const QString water = meshOf(objOutline({{0, -0.1}, {length, -0.1}, {length, 0.155}, {0, 0.165}}, true));
    return sloshingPeriod(record(sized(size, 0.02, 1.0 / 120), {.liquid = {water}, .obstacles = obstacles},
                                 2 * period)["center_x_m"]) /
           period;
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
