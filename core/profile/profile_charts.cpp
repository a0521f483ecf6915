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

/// No difference is claimed where either median lies within the other's quartiles.
QString verdictOn(const CostSummary& before, const CostSummary& after)
{
    if (Interval{before.p25, before.p75}.contains(after.median) ||
        Interval{after.p25, after.p75}.contains(before.median))
        return "≈";
    const double difference = after.median - before.median;
    QString note = signedText(difference, costText(std::abs(difference)));
    if (const double percent = difference / before.median * 100; std::isfinite(percent))
        note += '\n' + signedText(percent, QString::number(std::abs(percent), 'f', 0)) + '%';
    return note;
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
        chart.markers = timeline.changes.markers(range);

    const std::vector<Pass>& passes = timeline.passes();
    const MeanCosts mean = meanCosts(samples, passes.size());
    const std::optional<double> height = heightWithoutOutliers(samples);
    std::vector<Timeline::Sample> kept;
    if (points > 0)
        samples = kept = thinned(samples, axis, range.length() / points);
    if (height && points > 0) {
        const Timeline::Sample& worst = *std::ranges::max_element(samples, {}, &Timeline::Sample::totalMs);
        chart.y.range = {0, *height};
        chart.markers.push_back({positionOf(worst, axis), "↑ " + costText(worst.totalMs) + " ms"});
    }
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
            if (passes[pass].processor == processor && mean.passMs[pass] > 0)
                chart.series.push_back({labelOf(passes[pass]), Kind::Area, timeline.colorOf(pass),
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
    Chart chart = passBars("Cost of each pass for a substep or a picture, before and after", "Median cost");
    chart.legendHeading = "Substep (ms)";
    if (before.empty())
        return chart;
    std::vector<Pass> passes;
    for (const auto* rows : {&before, &after}) {
        auto next = passes.begin();
        for (const CostSummary& row : *rows) {
            const auto known = std::ranges::find(passes, row.pass);
            next = std::next(known == passes.end() ? passes.insert(next, row.pass) : known);
        }
    }
    const auto rowOf = [](const std::vector<CostSummary>& rows, const Pass& pass) {
        const auto found = std::ranges::find(rows, pass, &CostSummary::pass);
        return found == rows.end() ? CostSummary() : *found;
    };
    const auto figures = [&](const auto& value) {
        QList<QPointF> points;
        for (const Pass& pass : passes)
            points.append({double(points.size()), toNanosecond(value(pass))});
        return points;
    };
    std::vector<Chart::Series> quartiles;
    const auto addSide = [&](const QString& name, int color, const std::vector<CostSummary>& rows) {
        const auto column = [&](double CostSummary::* figure) {
            return figures([&](const Pass& pass) { return rowOf(rows, pass).*figure; });
        };
        Chart::Series bars{name,         Kind::Bars,
                           color,        column(&CostSummary::median),
                           name + "_ms", costText(rows.front().median)};
        for (const Pass& pass : passes)
            bars.spreads.append({rowOf(rows, pass).p25, rowOf(rows, pass).p75});
        chart.series.push_back(bars);
        quartiles.push_back({name + "_p25_ms", Kind::Column, 0, column(&CostSummary::p25)});
        quartiles.push_back({name + "_p75_ms", Kind::Column, 0, column(&CostSummary::p75)});
    };
    addSide("before", Chart::lineColor(0), before);
    if (!after.empty()) {
        addSide("after", Chart::lineColor(1), after);
        chart.series.push_back({"difference_ms", Kind::Column, 0, figures([&](const Pass& pass) {
                                    return rowOf(after, pass).median - rowOf(before, pass).median;
                                })});
    }
    chart.series.insert(chart.series.end(), quartiles.begin(), quartiles.end());
    for (const Pass& pass : passes)
        chart.categories.push_back(
            {pass.name, after.empty() ? QString() : verdictOn(rowOf(before, pass), rowOf(after, pass))});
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
