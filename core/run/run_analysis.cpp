#include "core/run/run_analysis.h"

#include "core/error.h"
#include "core/files.h"
#include "core/model/simulation_type.h"
#include "core/run/run_columns.h"
#include "core/run/run_folder.h"
#include "core/signals/curve_statistics.h"
#include "core/signals/reflection.h"
#include "core/signals/spectrum.h"
#include "core/signals/wave_statistics.h"
#include "core/table/csv_rows.h"
#include "core/table/csv_writer.h"
#include "core/text.h"

namespace meniscus {
namespace {

QStringList numberCells(std::initializer_list<double> numbers)
{
    QStringList cells;
    std::ranges::transform(numbers, std::back_inserter(cells), numberCell);
    return cells;
}

/// Further digits of a spectrum would only double its file.
QString spectrumCell(double number)
{
    return std::isfinite(number) ? QString::number(number, 'g', 7) : QString();
}

QByteArray statisticsRow(const Metric& metric, const QList<QPointF>& curve)
{
    const CurveStatistics found = statisticsOf(curve);
    return csvLine(QStringList{metric.key} +
                   numberCells({found.mean, found.lowest, found.highest, found.deviation}));
}

QByteArray wavesRow(const Metric& metric, const QList<QPointF>& curve)
{
    const WaveStatistics found = waveStatisticsOf(curve);
    return csvLine(QStringList{metric.key} +
                   numberCells({found.count, found.meanHeight, found.significantHeight, found.highestHeight,
                                found.meanPeriod, found.significantPeriod, found.highestPeriod, found.hm0,
                                found.peakPeriod}));
}

/// A curve with gaps has other frequencies than the rest, and takes theirs.
QByteArray spectraTable(const QStringList& keys, const std::vector<QList<QPointF>>& spectra)
{
    QByteArray csv = csvLine(QStringList{"frequency_hz"} + keys);
    for (const QPointF point : *std::ranges::max_element(spectra, {}, &QList<QPointF>::size)) {
        QStringList cells{spectrumCell(point.x())};
        for (const QList<QPointF>& spectrum : spectra)
            cells.append(spectrum.isEmpty() ? QString() : spectrumCell(valueAt(spectrum, point.x())));
        csv += cells.join(',').toUtf8() + '\n';
    }
    return csv;
}

/// Each three that are neighbours along x, and then all together if they are more.
std::vector<Reflection> reflectionsAlong(std::vector<GaugeRecord> gauges)
{
    std::ranges::stable_sort(gauges, {}, [](const GaugeRecord& record) { return record.gauge.x; });
    std::vector<Reflection> found;
    for (size_t first = 0; first + kFewestGauges <= gauges.size(); ++first)
        found.push_back(separateWaves(std::span(gauges).subspan(first, kFewestGauges)));
    if (gauges.size() > kFewestGauges)
        found.push_back(separateWaves(gauges));
    return found;
}

QByteArray reflectionTable(const std::vector<Reflection>& reflections)
{
    QByteArray csv = "gauges,peak_period_s,incident_height_m,reflected_height_m,reflection,incident_hm0_m,"
                     "reflected_hm0_m,reflection_hm0,resolved_share,misfit_share,note\n";
    for (const Reflection& found : reflections) {
        const Reflection::Heights &first = found.firstHarmonic, &hm0 = found.hm0;
        csv += csvLine(
            QStringList{found.gauges.join(' ')} +
            numberCells({found.peakPeriod, first.incident, first.reflected, first.coefficient(), hm0.incident,
                         hm0.reflected, hm0.coefficient(), found.resolvedShare, found.misfitShare}) +
            QStringList{found.note});
    }
    return csv;
}

QByteArray reflectionSpectraTable(const std::vector<Reflection>& reflections)
{
    QByteArray csv = "gauges,frequency_hz,incident_m,reflected_m\n";
    for (const Reflection& found : reflections) {
        const QList<QPointF> incident = thinnedSpectrum(found.incident);
        const QList<QPointF> reflected = thinnedSpectrum(found.reflected);
        for (qsizetype i = 0; i < incident.size(); ++i)
            csv += csvLine({found.gauges.join(' '), spectrumCell(incident[i].x()),
                            spectrumCell(incident[i].y()), spectrumCell(reflected[i].y())});
    }
    return csv;
}

} // namespace

RunAnalysis::RunAnalysis(const QString& folder, const std::vector<Metric>& metrics, double from)
{
    files[kStatistics] = csvLine(QStringList{"column"} + figures());
    std::vector<Metric> measured = metrics;
    std::erase_if(measured, [](const Metric& metric) { return metric.quantity.isEmpty(); });
    if (measured.empty())
        return;
    QStringList keys;
    std::ranges::transform(measured, std::back_inserter(keys), &Metric::key);
    RunColumns columns;
    try {
        columns = readRunColumns(QDir(folder).filePath(RunFolder::kMetrics), QStringList{"time_s"} + keys);
    } catch (const Error& error) {
        doubt = "The statistics are left empty. " + error.message(); // which is no reason to fail a run
    }

    files[kWaves] =
        "column,waves,mean_height,significant_height,max_height,mean_period_s,significant_period_s,"
        "max_height_period_s,hm0,peak_period_s\n";
    std::vector<QList<QPointF>> spectra;
    std::vector<GaugeRecord> gauges;
    for (const Metric& metric : measured) {
        const QList<QPointF> curve = columns.curve(metric.key, from);
        files[kStatistics] += statisticsRow(metric, curve);
        files[kWaves] += wavesRow(metric, curve);
        const QList<QPointF> amplitudes = amplitudeSpectrum(curve);
        spectra.push_back(thinnedSpectrum(amplitudes));
        if (metric.gauge)
            gauges.push_back({metric.key, *metric.gauge, curve});
    }
    files[kSpectra] = spectraTable(keys, spectra);
    if (const std::vector<Reflection> reflections = reflectionsAlong(gauges); !reflections.empty()) {
        files[kReflection] = reflectionTable(reflections);
        files[kReflectionSpectra] = reflectionSpectraTable(reflections);
    }
}

void RunAnalysis::write(const QString& folder) const
{
    for (const auto& [name, bytes] : files.asKeyValueRange())
        if (name != kStatistics)
            writeFile(QDir(folder).filePath(name), bytes);
    writeFile(QDir(folder).filePath(kStatistics), files[kStatistics]);
}

qint64 plannedSteps(const Preset& preset, const RunLength& length, double from)
{
    const double step = preset.type->stepSeconds(preset);
    const qint64 steps = length.stepCount(step);
    const double endSeconds = secondsAfter(steps, step);
    if (from > endSeconds)
        throw badInput(
            QString("--from: %1 s is after the end of the run, at %2 s. Give an earlier time, or ask "
                    "for a longer run.")
                .arg(exactNumber(from), exactNumber(endSeconds)));
    return steps;
}

std::vector<std::pair<QString, double>> readRunStatistics(const QString& folder)
{
    constexpr qint64 kMaxStatisticsBytes = 100'000'000;
    QString text;
    try {
        text = textOf(readPlainFile(QDir(folder).filePath(RunAnalysis::kStatistics), kMaxStatisticsBytes));
    } catch (const Error&) {
        return {};
    }
    CsvRows rows(text, ',');
    const QStringList figures = RunAnalysis::figures();
    std::vector<std::pair<QString, double>> found;
    CsvRow row;
    if (!rows.next(row) || row.cells.mid(1) != figures)
        return found;
    while (rows.next(row))
        for (qsizetype i = 0; i < figures.size() && row.cells.size() == 1 + figures.size(); ++i)
            found.emplace_back(unguardedCell(row.cells[0]) + '_' + figures[i],
                               csvNumber(row.cells[1 + i], '.').value_or(NAN));
    return found;
}

} // namespace meniscus
