// The files that sum up what a run's probes, bodies and lines have measured, from a time on.
#pragma once

#include "core/model/preset.h"
#include "core/model/run_length.h"
#include "core/profile/metric.h"

#include <QMap>
#include <QStringList>

#include <vector>

namespace meniscus {

struct RunAnalysis
{
    static constexpr auto kStatistics = "statistics.csv";
    static constexpr auto kWaves = "wave-statistics.csv";
    static constexpr auto kSpectra = "spectra.csv";
    static constexpr auto kReflection = "reflection.csv";
    static constexpr auto kReflectionSpectra = "reflection-spectra.csv";

    static QStringList names() { return {kStatistics, kWaves, kSpectra, kReflection, kReflectionSpectra}; }
    /// The columns of statistics.csv after the first, which end the names of a sweep's columns too.
    static QStringList figures() { return {"mean", "min", "max", "std"}; }

    /// Reads the folder's metrics.csv, so a run that was resumed gives what an unbroken one does.
    RunAnalysis(const QString& folder, const std::vector<Metric>& metrics, double from);

    /// statistics.csv comes last, and so vouches for the others.
    void write(const QString& folder) const;

    QMap<QString, QByteArray> files; ///< by name, without those that have nothing to be about
    QString doubt;                   ///< why they have no figures, if metrics.csv could not be read
};

/// Those of a run of this length. Throws if statistics from this time would start after its end.
qint64 plannedSteps(const Preset& preset, const RunLength& length, double from);

/// Each figure of the folder's statistics.csv, under a key such as "buoy_y_m_max". Nothing without that file.
std::vector<std::pair<QString, double>> readRunStatistics(const QString& folder);

} // namespace meniscus
