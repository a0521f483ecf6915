// Runs a built-in preset of a published experiment, and compares its curves with the measured ones.
#pragma once

#include "tests/support/measured_data.h"

#include <QMap>

namespace meniscus::test {

/// Every metric against time, by its key.
QMap<QString, Curve> runExperiment(const QString& presetName, double seconds);

/// A column of a file of measurements against its first.
Curve measuredCurve(const QString& fileName, size_t column);

/// At the measured times from 0 to `until`. `offset` is added to the measured values.
double rmsError(const Curve& simulated, const Curve& measured, double until, double offset = 0);

/// The area under a curve between two arguments.
double integral(const Curve& curve, double from, double to);

struct Peak
{
    double at;
    double value;
};

Peak highestBetween(const Curve& curve, double from, double to);

} // namespace meniscus::test

#define SKIP_WITHOUT_MEASUREMENTS()                                                                          \
    if (qEnvironmentVariableIsEmpty("MENISCUS_VALIDATION_DATA"))                                             \
    QSKIP("Set MENISCUS_VALIDATION_DATA to the folder of published measurements.")
