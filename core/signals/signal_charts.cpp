#include "core/signals/signal_charts.h"

#include "core/signals/curve_statistics.h"
#include "core/signals/spectrum.h"
#include "core/signals/wave_statistics.h"

namespace meniscus {
namespace {

using Kind = Chart::Kind;

QString shortName(const Metric& metric)
{
    return metric.quantity.isEmpty() ? metric.label : metric.label.section(' ', 1);
}

/// The words that the labels all begin with or else end with, as in "Kinetic energy" and "Potential energy".
QString sharedWords(const QString& a, const QString& b)
{
    if (a.contains(", ") ? b.startsWith(a.section(", ", 0, 0)) : b.startsWith(a + ", "))
        return a.section(", ", 0, 0);
    QString last = a.section(' ', -1);
    if (last.compare(b.section(' ', -1), Qt::CaseInsensitive) != 0)
        return {};
    return last.replace(0, 1, last.front().toUpper());
}

/// Gives the chart an axis for each plot, and returns each metric's plot.
std::vector<size_t> arrangePlots(Chart& chart, std::span<const Metric> metrics, bool isApart)
{
    std::vector<Chart::Axis> axes;
    std::vector<size_t> plots;
    for (const Metric& metric : metrics) {
        const QString label = metric.quantity.isEmpty() ? metric.label : metric.quantity;
        const auto shared = std::ranges::find_if(axes, [&](const Chart::Axis& axis) {
            return !isApart && !axis.unit.isEmpty() && axis.unit == metric.unit &&
                   !sharedWords(axis.label, label).isEmpty();
        });
        plots.push_back(shared - axes.begin());
        if (shared == axes.end())
            axes.push_back({label, metric.unit, metric.key});
        else
            *shared = {shared->label == label ? label : sharedWords(shared->label, label), metric.unit};
    }
    if (!axes.empty()) {
        chart.y = axes.front();
        chart.lower = {axes.begin() + 1, axes.end()};
    }
    return plots;
}

bool endsBefore(const SignalChoice::Run& run, const Interval& stretch)
{
    const QList<QPointF> around = run.history.curve(0, stretch);
    return !around.empty() && around.back().x() < stretch.from;
}

QList<QPointF> curveOf(const SignalChoice& choice, const SignalChoice::Run& run, const Metric& metric,
                       const std::optional<Interval>& range, Coverage coverage)
{
    const size_t index = std::ranges::find(run.metrics, metric.key, &Metric::key) - run.metrics.begin();
    QList<QPointF> points = coverage == Coverage::Outline ? run.history.outline(index, range)
                            : coverage == Coverage::Range ? run.history.curve(index, range)
                                                          : run.history.curve(index);
    if (!choice.tare || points.isEmpty())
        return points;
    const QList<QPointF> around = run.history.curve(index, choice.tare);
    const std::span<const QPointF> quiet = pointsWithin(around, choice.tare);
    const double zero = endsBefore(run, *choice.tare) ? run.history.curve(index, Interval{0, 0}).value(0).y()
                        : quiet.empty()               ? valueAt(around, choice.tare->from)
                                                      : statisticsOf(quiet).mean;
    for (QPointF& point : points)
        point.ry() -= zero;
    return points;
}

/// A series for each run of each metric.
void addCurves(Chart& chart, const SignalChoice& choice, std::span<const Metric> metrics,
               const std::optional<Interval>& range, Coverage coverage)
{
    const std::vector<size_t> plots = arrangePlots(chart, metrics, choice.isApart);
    const size_t firstColor = choice.metrics.size() - metrics.size();
    const bool hasGhosts = choice.runs.size() > 1;
    const bool hasKeys = hasGhosts && metrics.size() > 1;
    for (size_t i = 0; i < metrics.size() && hasKeys; ++i)
        chart.series.push_back({shortName(metrics[i]), Kind::Key, Chart::lineColor(firstColor + i)});
    for (size_t run = 0; run < choice.runs.size() && hasKeys; ++run)
        chart.series.push_back(
            {.name = choice.runs[run].name, .kind = Kind::Key, .color = Chart::kInk, .dash = int(run)});
    for (size_t run = 0; run < choice.runs.size(); ++run) {
        const QString& runName = choice.runs[run].name;
        for (size_t i = 0; i < metrics.size(); ++i) {
            const QString name = shortName(metrics[i]);
            chart.series.push_back({.name = hasKeys     ? name + ", " + runName
                                            : hasGhosts ? runName
                                                        : name,
                                    .color = Chart::lineColor(metrics.size() == 1 ? run : firstColor + i),
                                    .points = curveOf(choice, choice.runs[run], metrics[i], range, coverage),
                                    .column = run == 0 ? metrics[i].key : metrics[i].key + ", " + runName,
                                    .dash = int(run),
                                    .plot = plots[i],
                                    .keys = hasKeys ? QStringList{name, runName} : QStringList()});
        }
    }
}

void addToCaption(Chart& chart, const QString& part)
{
    chart.caption += (chart.caption.isEmpty() ? "" : "; ") + part;
}

QString spanText(Interval span)
{
    return QString("%1 to %2 s").arg(span.from, 0, 'g', 4).arg(span.to, 0, 'g', 4);
}

void addMeasured(Chart& chart, const SignalChoice& choice)
{
    for (const Metric& metric : choice.metrics) {
        const auto overlay = choice.overlays.find(metric.key);
        const auto own = std::ranges::find(chart.series, metric.key, &Chart::Series::column);
        if (overlay == choice.overlays.end() || own == chart.series.end())
            continue;
        Chart alone;
        alone.x = chart.x;
        alone.y.unit = metric.unit;
        alone.series = {*own};
        // The difference takes every step among the measured times, which the chart may not hold.
        if (const auto times = pointsWithin(overlay->second.points(), chart.x.range); !times.empty())
            alone.series.front().points =
                curveOf(choice, choice.runs.front(), metric, Interval{times.front().x(), times.back().x()},
                        Coverage::Range);
        alone = overlay->second.over(alone);
        Chart::Series measured = alone.series.front();
        measured.plot = own->plot;
        measured.figure = alone.legendHeading;
        measured.color = Chart::kInk;
        if (choice.metrics.size() > 1) {
            measured.name = shortName(metric) + ", measured";
            measured.column = metric.key + ", measured";
            measured.color = own->color;
            measured.dash = int(choice.runs.size());
        }
        chart.series.push_back(measured);
        addToCaption(chart, alone.caption);
    }
}

Chart emptyChart(const SignalChoice& choice)
{
    Chart chart;
    chart.emptyText =
        choice.metrics.empty() ? "Tick a signal on the left." : "Play the simulation to measure it.";
    if (choice.tare)
        chart.caption = choice.tare->length() > 0 ? "less the mean from " + spanText(*choice.tare)
                                                  : QString("less the value at %1 s").arg(choice.tare->from);
    if (choice.tare &&
        std::ranges::any_of(choice.runs, [&](auto& run) { return endsBefore(run, *choice.tare); }))
        chart.caption += ", or the first value of a shorter run";
    return chart;
}

} // namespace

Chart timeChart(const SignalChoice& choice, const std::optional<Interval>& range, Coverage coverage)
{
    Chart chart = emptyChart(choice);
    chart.x = {.label = "Time", .unit = "s", .column = "time_s", .range = range};
    addCurves(chart, choice, choice.metrics, range, coverage);
    addMeasured(chart, choice);
    if (!choice.runs.empty())
        chart.markers = choice.runs.front().history.changes.markers(range.value_or(Interval{0, INFINITY}));
    return chart;
}

Chart crossChart(const SignalChoice& choice, const std::optional<Interval>& window)
{
    Chart chart = emptyChart(choice);
    if (choice.metrics.size() < 2) {
        chart.emptyText = "Tick two signals or more. The first that you tick goes along the bottom.";
        return chart;
    }
    const Metric& across = choice.metrics.front();
    chart.x = {across.quantity.isEmpty() ? across.label : across.quantity + ", " + shortName(across),
               across.unit, across.key};
    addCurves(chart, choice, std::span(choice.metrics).subspan(1), window, Coverage::Range);
    for (Chart::Series& series : chart.series) {
        if (series.kind == Kind::Key)
            continue;
        const QList<QPointF> xs = curveOf(choice, choice.runs[series.dash], across, window, Coverage::Range);
        // A run's curves share their times, though one may begin later.
        const std::span<const QPointF> x = pointsWithin(xs, window);
        const std::span<const QPointF> y = pointsWithin(series.points, window);
        QList<QPointF> path;
        for (auto left = qsizetype(std::min(x.size(), y.size())); left > 0; --left) {
            path.append({x.end()[-left].y(), y.end()[-left].y()});
            series.times.append(y.end()[-left].x());
        }
        series.points = path;
        series.kind = Kind::Path;
    }
    if (window)
        addToCaption(chart, "from " + spanText(*window));
    return chart;
}

Chart spectrumChart(const SignalChoice& choice, const std::optional<Interval>& window)
{
    Chart chart = timeChart(choice, window, Coverage::Range);
    chart.markers.clear();
    chart.caption = "through a Hann window" + (window ? ", from " + spanText(*window) : QString());
    chart.x = {.label = "Frequency", .unit = "Hz", .column = "frequency_hz"};
    chart.y.label += " amplitude";
    for (Chart::Axis& axis : chart.lower)
        axis.label += " amplitude";
    double reach = 0;
    for (Chart::Series& series : chart.series) {
        series.points = amplitudeSpectrum(pointsWithin(series.points, window));
        series.kind = series.kind == Kind::Key ? Kind::Key : Kind::Line;
        series.figure.clear();
        const auto peak = std::ranges::max_element(std::as_const(series.points), {}, &QPointF::y);
        if (peak == series.points.cend() || !(peak->y() > 0))
            continue;
        series.figure = QString("peak %1 Hz").arg(peak->x(), 0, 'g', 3);
        reach = std::max(reach, reachOf(pointsWithin(series.points, {})));
    }
    if (reach > 0)
        chart.x.range = {0, reach};
    return chart;
}

Chart waveHeightsChart(const SignalChoice& choice, const std::optional<Interval>& window)
{
    Chart chart = timeChart(choice, window, Coverage::Range);
    if (!choice.metrics.empty())
        chart.emptyText = "There is no whole wave yet, from one rise through the mean to the next.";
    chart.caption = "from crest to trough" + (window ? ", from " + spanText(*window) : QString());
    chart.y.label += ", wave height";
    for (Chart::Axis& axis : chart.lower)
        axis.label += ", wave height";
    for (Chart::Series& series : chart.series) {
        QList<QPointF> heights;
        for (const CountedWave& wave : wavesOf(pointsWithin(series.points, window)))
            heights.append({wave.start + wave.period / 2, wave.height});
        series.points = heights;
        series.kind = series.kind == Kind::Key ? Kind::Key : Kind::Line;
        series.marked = true;
        series.figure.clear();
    }
    return chart;
}

Reflection reflectionOf(const SignalChoice& choice, const std::optional<Interval>& window)
{
    std::vector<GaugeRecord> records;
    for (const Metric& metric : choice.metrics) {
        if (!metric.gauge || choice.runs.empty())
            continue;
        const QList<QPointF> curve = curveOf(choice, choice.runs.front(), metric, window, Coverage::Range);
        const std::span<const QPointF> within = pointsWithin(curve, window);
        records.push_back({shortName(metric), *metric.gauge, {within.begin(), within.end()}});
    }
    if (records.size() < kFewestGauges)
        return {.note = "Tick three elevation probes or more, which stand along x in water of one depth."};
    return separateWaves(records);
}

Chart reflectionChart(const Reflection& reflection, const std::optional<Interval>& window)
{
    Chart chart;
    chart.emptyText = reflection.note;
    chart.x = {.label = "Frequency", .unit = "Hz", .column = "frequency_hz"};
    chart.y = {.label = "Amplitude", .unit = "m"};
    if (reflection.measured.isEmpty())
        return chart;
    chart.caption =
        "At " + reflection.gauges.join(", ") + (window ? ", from " + spanText(*window) : QString());
    if (!reflection.note.isEmpty())
        chart.caption.prepend(reflection.note + ' ');
    chart.x.range = {0, reflection.measured.back().x()};
    chart.series = {{"Incident", Kind::Line, Chart::lineColor(0), reflection.incident, "incident_m"},
                    {"Reflected", Kind::Line, Chart::lineColor(1), reflection.reflected, "reflected_m"},
                    {"At the gauges", Kind::Line, Chart::kInk, reflection.measured, "measured_m"}};
    chart.series.back().dash = 1;
    return chart;
}

} // namespace meniscus
