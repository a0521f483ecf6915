#include "core/profile/profile_charts.h"

#include <cmath>

namespace meniscus {
namespace {

using Kind = Chart::Kind;

/// No timer resolves more than a nanosecond; further digits are those of a float.
double toNanosecond(double ms)
{
    return std::round(ms * 1e6) / 1e6;
}

QString labelOf(const Pass& pass)
{
    return pass.name + (pass.processor == Processor::Cpu ? " (CPU)" : "");
}

std::vector<Chart::Marker> markersOf(const KnobChanges& changes, Interval range)
{
    std::vector<Chart::Marker> markers;
    for (const KnobChanges::Change& change : changes.list())
        if (range.contains(change.at))
            markers.push_back({change.at, change.text()});
    return markers;
}

Chart passBars(const QString& title, const QString& costLabel)
{
    Chart chart;
    chart.title = title;
    chart.x = {.label = "Pass", .column = "pass"};
    chart.y = {.label = costLabel, .unit = "ms"};
    return chart;
}

QString signedText(double value, const QString& digits)
{
    return digits.toDouble() == 0 ? digits : (value < 0 ? "−" : "+") + digits;
}

} // namespace

Chart costChart(const Timeline& timeline, Timeline::Samples samples, TimelineAxis axis, Interval range,
                int points)
{
    const bool bySteps = axis == TimelineAxis::Step;
    Chart chart;
    chart.title = "Cost of each pass";
    chart.legendHeading = "Mean cost (ms)";
    chart.emptyText = "Nothing has run in this range.";
    chart.x = bySteps ? Chart::Axis{.label = "Step", .column = "step", .range = range, .wholeNumbers = true}
                      : Chart::Axis{.label = "Wall time", .unit = "s", .column = "wall_s", .range = range};
    chart.y = {.label = bySteps ? "Step cost" : "Frame cost", .unit = "ms"};
    if (!bySteps)
        chart.markers = markersOf(timeline.changes, range);

    const std::vector<Pass>& passes = timeline.passes();
    const MeanCosts mean = meanCosts(samples, passes.size());
    std::vector<Timeline::Sample> kept;
    if (points > 0)
        samples = kept = thinned(samples, axis, range.length() / points);
    const auto curve = [&](const auto& value) {
        QList<QPointF> result;
        result.reserve(std::ssize(samples));
        for (const Timeline::Sample& sample : samples)
            result.append({positionOf(sample, axis), toNanosecond(value(sample))});
        return result;
    };

    if (!bySteps)
        chart.series.push_back({"step", Kind::Column, 0, curve([](auto& s) { return double(s.step); })});
    for (const Processor processor : {Processor::Gpu, Processor::Cpu})
        for (size_t pass = 0; pass < passes.size(); ++pass)
            if (passes[pass].processor == processor)
                chart.series.push_back({labelOf(passes[pass]), Kind::Area, int(pass),
                                        curve([&](auto& s) { return s.ms(pass); }), passes[pass].name + "_ms",
                                        costText(mean.passMs[pass]), processor == Processor::Cpu});
    chart.series.push_back({"total", Kind::Line, Chart::kInk, curve([](auto& s) { return s.totalMs; }),
                            "total_ms", costText(mean.totalMs)});
    return chart;
}

Chart summaryChart(const std::vector<CostSummary>& rows)
{
    Chart chart = passBars("Cost of each pass, and its share of the frame", "Cost");
    const auto add = [&](const char* name, const char* column, Kind kind, double CostSummary::* figure) {
        Chart::Series series{name, kind, int(chart.series.size()), {}, column};
        for (const CostSummary& row : rows)
            series.points.append({double(series.points.size()), toNanosecond(row.*figure)});
        chart.series.push_back(series);
    };
    add("mean", "mean_ms", Kind::Bars, &CostSummary::mean);
    add("median", "median_ms", Kind::Bars, &CostSummary::median);
    add("95th percentile", "p95_ms", Kind::Bars, &CostSummary::p95);
    add("99th percentile", "p99_ms", Kind::Bars, &CostSummary::p99);
    add("maximum", "max_ms", Kind::Bars, &CostSummary::max);
    add("share", "share", Kind::Column, &CostSummary::share);
    for (const CostSummary& row : rows)
        chart.categories.push_back({row.pass.name, QString::number(row.share * 100, 'f', 0) + '%'});
    return chart;
}

Chart comparisonChart(const std::vector<CostSummary>& before, const std::vector<CostSummary>& after)
{
    Chart chart = passBars("Cost of each pass, before and after", "Mean cost");
    chart.legendHeading = "Frame (ms)";
    if (before.empty())
        return chart;
    chart.series = {{"before", Kind::Bars, 0, {}, "before_ms", costText(before.front().mean)}};
    if (!after.empty()) {
        chart.series.push_back({"after", Kind::Bars, 7, {}, "after_ms", costText(after.front().mean)});
        chart.series.push_back({"difference", Kind::Column, 0, {}, "difference_ms"});
    }
    // A timeline only ever appends passes, so the rows of both line up.
    const std::vector<CostSummary>& longer = after.size() > before.size() ? after : before;
    for (size_t row = 0; row < longer.size(); ++row) {
        const auto meanOf = [&](const auto& rows) { return row < rows.size() ? rows[row].mean : 0; };
        const double difference = meanOf(after) - meanOf(before);
        const std::array values{meanOf(before), meanOf(after), difference};
        for (size_t i = 0; i < chart.series.size(); ++i)
            chart.series[i].points.append({double(row), toNanosecond(values[i])});
        QString note = signedText(difference, costText(std::abs(difference)));
        if (const double percent = difference / values[0] * 100; std::isfinite(percent))
            note += '\n' + signedText(percent, QString::number(std::abs(percent), 'f', 0)) + '%';
        chart.categories.push_back({longer[row].pass.name, after.empty() ? QString() : note});
    }
    return chart;
}

Chart metricChart(const MetricHistory& history, const Metric& metric, size_t index)
{
    Chart chart;
    chart.title = metric.label;
    chart.emptyText = "Play the simulation to measure it.";
    chart.x = {.label = "Simulated time", .unit = "s", .column = "time_s"};
    chart.y = {.label = metric.label, .unit = metric.unit, .column = metric.key};
    const QList<QPointF> points = history.curve(index);
    chart.series = {{metric.label, Kind::Line, 0, points, metric.key}};
    if (!points.isEmpty()) {
        chart.series.front().figure = QString::number(points.back().y(), 'g', 4);
        chart.markers = markersOf(history.changes, {0, points.back().x()});
    }
    chart.legendHeading = "Latest";
    return chart;
}

Chart convergenceChart(const Convergence& convergence)
{
    Chart chart;
    chart.title = convergence.label + " in the last solve";
    chart.emptyText = "Nothing has been solved yet.";
    chart.x = {.label = "Iteration", .column = "iteration", .wholeNumbers = true};
    chart.y = {.label = "Relative residual", .logarithmic = true};
    chart.series = {{convergence.label, Kind::Line, 0, convergence.residuals, "residual"}};
    if (!convergence.residuals.isEmpty())
        chart.series.front().figure = QString::number(convergence.residuals.back().y(), 'e', 1);
    if (const double tolerance = convergence.tolerance; tolerance > 0)
        chart.series.push_back({"Tolerance",
                                Kind::Level,
                                Chart::kInk,
                                {{0, tolerance}},
                                {},
                                QString::number(tolerance, 'e', 1)});
    return chart;
}

} // namespace meniscus
