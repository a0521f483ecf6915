// Flumes and channels two cells wide, and the waves in what their gauges read.
#pragma once

#include "tests/support/experiment.h"

#include <complex>
#include <functional>

namespace meniscus::test {

constexpr double kGravity = 9.81;

struct Flume
{
    double length;
    double depth;
    double cell = 0.02;
    double step = 0.02;
    double freeboard = 0.16;

    /// `more` has further knobs, each after a comma.
    QString knobs(const QString& more) const;
    /// Still water, with elevation probes g0, g1 and so on.
    SceneLists scene(const std::vector<double>& gauges = {}) const;
    /// A probe of the flow through the whole section at x.
    QString section(const char* name, double x) const;
    double width() const { return 2 * cell; }
};

/// Each starts with a comma, as Flume::knobs() takes them.
QString knob(const char* key, double value);
QString knob(const char* key, const QString& text);
QString wavesOf(const char* kind, double height, double period = 1);
QString channelOf(double discharge, double heldDepth);

/// A file of this text, which lasts as long as the program.
QString tableFile(const QByteArray& text);
/// Of time_s and these columns, from 0 to `seconds`.
QString tableFile(const QString& columns, double seconds, double interval,
                  const std::function<std::vector<double>(double)>& row);

/// By the linear dispersion relation.
double periodOfWave(double wavelength, double depth);

/// The complex amplitude at this period, over whole periods that end with the curve or at `until`.
std::complex<double> harmonicOf(const Curve& curve, double period, int periods, double until = HUGE_VAL);

struct Trains
{
    double incident; ///< from crest to trough
    double reflected;
};

/// From the complex amplitudes at two places that are a quarter of a wavelength apart.
Trains trainsOf(std::complex<double> near, std::complex<double> far);

} // namespace meniscus::test
