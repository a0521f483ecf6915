// Records the curves of a run, and compares them with measured ones.
#pragma once

#include "tests/support/measured_data.h"
#include "tests/support/scenes.h"
#include "tests/support/tank_rig.h"

#include <QMap>

namespace meniscus::test {

/// Every metric against time, by its key.
using Curves = QMap<QString, Curve>;

/// Runs the tank on until this time.
Curves record(TankRig& rig, double seconds);
Curves record(const QString& knobs, const SceneLists& scene, double seconds);
Curves runExperiment(const QString& presetName, double seconds, const QStringList& assignments = {});

/// A column of a file of measurements against its first.
Curve measuredCurve(const QString& fileName, size_t column);

/// At the measured times from 0 to `until`. `offset` is added to the measured values.
double rmsError(const Curve& simulated, const Curve& measured, double until, double offset = 0);

/// The area under a curve between two arguments.
double integral(const Curve& curve, double from, double to);

/// Of a load, whose every row is the mean over the step before it.
double impulseOf(const Curve& load);

struct Spread
{
    double mean;
    double rms; ///< about the mean
};

/// Of the rows after a time.
Spread spreadAfter(const Curve& curve, double from);

/// Of the centre of mass, by the times at which it passes its mean.
double sloshingPeriod(const Curve& center);

/// For water that is 0.16 m deep and reaches this far along a tank with cells of 2 cm. Half a cell more or
/// less would change it by 2%.
double periodOverTheory(const glm::dvec3& size, double length, const QStringList& obstacles = {});

struct Peak
{
    double at;
    double value;
};

Peak highestBetween(const Curve& curve, double from, double to);
double furthestFrom(const Curve& curve, double value);
double highestOf(const Curve& curve);

} // namespace meniscus::test

#define SKIP_WITHOUT_MEASUREMENTS()                                                                          \
    if (qEnvironmentVariableIsEmpty("MENISCUS_VALIDATION_DATA"))                                             \
    QSKIP("Set MENISCUS_VALIDATION_DATA to the folder of published measurements.")
