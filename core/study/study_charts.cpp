#include "core/study/study_charts.h"

#include "core/run/run_folder.h"
#include "core/signals/curve_statistics.h"
#include "core/study/wave_response.h"

#include <cmath>

namespace meniscus {
namespace {

Chart::Axis axisOf(const StudyColumn& column)
{
    return {.label = column.label, .unit = column.unit, .column = column.key};
}

/// Short enough for a legend.
QString briefValue(const StudyCase& row, size_t column)
{
    constexpr qsizetype kLongest = 28;
    const auto number = row.number(column);
    const QString text =
        number ? QString::number(*number, 'g', 7) : row.cells[qsizetype(column)].simplified();
    return text.size() > kLongest ? text.left(kLongest / 2) + "…" + text.right(kLongest / 2) : text;
}

QString valuesOf(const StudyCase& row, const std::vector<size_t>& knobs)
{
    QStringList values;
    for (const size_t knob : knobs)
        values.append(briefValue(row, knob));
    return values.join(", ");
}

QString titlesOf(const StudyTable& table, const std::vector<size_t>& knobs)
{
    QStringList titles;
    for (const size_t knob : knobs)
        titles.append(table.columns[knob].title());
    return titles.join(", ");
}

Chart captionedChart(const StudyTable& table, const QString& title)
{
    Chart chart;
    chart.title = title;
    chart.caption = table.presetName.isEmpty() ? QString() : table.presetName + '.';
    return chart;
}

void addToCaption(Chart& chart, const QString& sentence)
{
    chart.caption = (chart.caption + ' ' + sentence).trimmed();
}

void noteSharedGpus(Chart& chart, const StudyTable& table)
{
    const auto shared = table.find(StudyTable::kSharedGpu);
    if (shared && std::ranges::any_of(table.cases, [&](auto& row) { return row.cells[*shared] == "true"; }))
        addToCaption(chart, "Some cases shared a GPU, which spoils their timings.");
}

/// A view shows and hides series by their names, so these must differ.
Chart::Series& addStudySeries(Chart& chart, const QString& name, Chart::Kind kind)
{
    QString unique = name;
    for (int n = 2; std::ranges::count(chart.series, unique, &Chart::Series::name) > 0; ++n)
        unique = QString("%1 (%2)").arg(name, QString::number(n));
    return chart.series.emplace_back(Chart::Series{unique, kind, Chart::lineColor(chart.series.size())});
}

QList<QPointF> curveOfCase(const StudyCase& row, const QString& key)
{
    return row.read(RunFolder::kMetrics, {"time_s", key}).curve(key);
}

struct StatisticName
{
    const char* label;
    const char* prefix; ///< of its column
    double CurveStatistics::* figure;
};

/// In the order of Statistic.
constexpr std::array<StatisticName, 7> kStatistics{
    {{"at the end", "", nullptr},
     {"highest", "max_", &CurveStatistics::highest},
     {"lowest", "min_", &CurveStatistics::lowest},
     {"mean", "mean_", &CurveStatistics::mean},
     {"standard deviation", "std_", &CurveStatistics::deviation},
     {"mean period", "period_", &CurveStatistics::period},
     {"response to waves", "rao_", nullptr}}};

std::optional<double> statisticOf(const StudyTable& table, const StudyCase& row, const QString& key,
                                  Statistic statistic, const std::optional<Interval>& window)
{
    const QList<QPointF> curve = curveOfCase(row, key);
    double value = NAN;
    if (statistic != Statistic::Response)
        value = statisticsOf(pointsWithin(curve, window)).*kStatistics[size_t(statistic)].figure;
    else if (const std::optional<RegularWave> wave = regularWaveOf(table, row))
        value = responseTo(*wave, pointsWithin(curve, window));
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Whether rising values are spaced more evenly by their ratios than by their differences.
bool isGeometric(const std::vector<double>& values)
{
    if (values.size() < 3 || values.front() <= 0 || values.back() < 2 * values.front())
        return false;
    const auto unevenness = [&](const auto& place) {
        std::vector<double> gaps;
        for (size_t i = 1; i < values.size(); ++i)
            gaps.push_back(place(values[i]) - place(values[i - 1]));
        return std::ranges::max(gaps) / std::ranges::min(gaps);
    };
    return unevenness([](double x) { return std::log(x); }) < unevenness(std::identity());
}

/// Sets up the axis of x, and returns each case's place on it.
std::vector<double> placeCases(Chart& chart, const StudyTable& table, std::optional<size_t> knob)
{
    chart.x = knob ? axisOf(table.columns[*knob]) : Chart::Axis{.label = "Run", .column = "run"};
    std::vector<double> places;
    if (knob && std::ranges::all_of(table.cases, [&](auto& row) { return row.number(*knob).has_value(); })) {
        for (const StudyCase& row : table.cases)
            places.push_back(row.number(*knob).value_or(0));
        std::vector<double> values = places;
        std::ranges::sort(values);
        values.erase(std::ranges::unique(values).begin(), values.end());
        chart.x.logarithmic = isGeometric(values);
        chart.x.ticks = values;
        return places;
    }
    QHash<QString, size_t> categories;
    for (const StudyCase& row : table.cases) {
        const QString& value = knob ? row.cells[qsizetype(*knob)] : row.name;
        if (!categories.contains(value)) {
            categories[value] = chart.categories.size();
            chart.categories.push_back({knob ? briefValue(row, *knob) : row.name, {}});
        }
        places.push_back(double(categories[value]));
    }
    return places;
}

/// Bars need a point for each category.
void fillGaps(Chart& chart)
{
    for (Chart::Series& series : chart.series) {
        QList<QPointF> all;
        for (size_t i = 0; i < chart.categories.size(); ++i)
            all.append({double(i), NAN});
        for (const QPointF point : std::as_const(series.points))
            all[qsizetype(point.x())] = point;
        series.points = all;
    }
}

/// A series for each case to which `read` gives any points.
void addCases(Chart& chart, const StudyTable& table, const std::vector<size_t>& cases, Chart::Kind kind,
              const std::function<QList<QPointF>(const StudyCase&)>& read)
{
    std::vector<size_t> knobs = table.columnsOf(StudyColumn::Role::Knob);
    const auto isAlikeInAll = [&](size_t knob) {
        const auto cell = [&](size_t i) { return table.cases.at(i).cells[qsizetype(knob)]; };
        return std::ranges::all_of(cases, [&](size_t i) { return cell(i) == cell(cases.front()); });
    };
    if (cases.size() > 1)
        std::erase_if(knobs, isAlikeInAll);
    chart.legendHeading = titlesOf(table, knobs);
    for (size_t i = 0; i < cases.size() && chart.series.size() < kMaxStudySeries; ++i) {
        const StudyCase& row = table.cases.at(cases[i]);
        if (const QList<QPointF> points = read(row); !points.isEmpty())
            addStudySeries(chart, knobs.empty() ? row.name : valuesOf(row, knobs), kind).points = points;
    }
    if (chart.series.size() < cases.size())
        addToCaption(chart, QString("%1 of %2 runs are shown.").arg(chart.series.size()).arg(cases.size()));
}

} // namespace

QStringList statisticLabels()
{
    QStringList labels;
    std::ranges::transform(kStatistics, std::back_inserter(labels), &StatisticName::label);
    return labels;
}

Chart resultChart(const StudyTable& table, size_t result, std::optional<size_t> knob, Statistic statistic,
                  const std::optional<Interval>& window)
{
    StudyColumn column = table.columns.at(result);
    if (column.key == StudyTable::kStepCost)
        statistic = Statistic::Last;
    else
        column.label += QString(", ") + kStatistics[size_t(statistic)].label;
    const QString key = column.key;
    column.key.prepend(kStatistics[size_t(statistic)].prefix);
    if (statistic == Statistic::Period)
        column.unit = "s";
    if (statistic == Statistic::Response)
        column.unit = column.unit == "m" ? "m/m" : (column.unit + " per m").trimmed();
    Chart chart = captionedChart(table, column.label);
    if (window && statistic != Statistic::Last)
        addToCaption(chart, std::isfinite(window->to)
                                ? QString("From %1 to %2 s.").arg(window->from).arg(window->to)
                                : QString("From %1 s on.").arg(window->from));
    chart.emptyText = statistic == Statistic::Response
                          ? "No finished case has a whole period of regular waves in this time."
                          : "No finished case has this result.";
    chart.y = axisOf(column);
    if (key == StudyTable::kStepCost)
        noteSharedGpus(chart, table);
    const std::vector<double> places = placeCases(chart, table, knob);
    chart.title += ", by " + (knob ? table.columns[*knob].title() : "run");
    std::vector<size_t> others = knob ? table.columnsOf(StudyColumn::Role::Knob) : std::vector<size_t>();
    std::erase(others, knob);
    chart.legendHeading = titlesOf(table, others);

    QList<QStringList> combinations;
    size_t shown = 0;
    for (size_t i = 0; i < table.cases.size(); ++i) {
        const StudyCase& row = table.cases[i];
        QStringList combination;
        for (const size_t other : others)
            combination.append(row.cells[qsizetype(other)]);
        if (!combinations.contains(combination) && chart.series.size() < kMaxStudySeries) {
            combinations.append(combination);
            Chart::Series& series =
                addStudySeries(chart, valuesOf(row, others),
                               chart.categories.empty() ? Chart::Kind::Line : Chart::Kind::Bars);
            series.marked = true;
            series.column = others.empty() ? column.key : QString();
        }
        const qsizetype series = combinations.indexOf(combination);
        if (series < 0 || !row.isFinished())
            continue;
        if (const auto value = statistic == Statistic::Last
                                   ? row.number(result)
                                   : statisticOf(table, row, key, statistic, window)) {
            chart.series[series].points.append({places[i], *value});
            ++shown;
        }
    }
    for (Chart::Series& series : chart.series)
        std::ranges::stable_sort(series.points, {}, &QPointF::x);
    if (!chart.categories.empty() && shown > 0)
        fillGaps(chart);
    if (shown < table.cases.size())
        addToCaption(chart, QString("%1 of %2 cases are shown.").arg(shown).arg(table.cases.size()));
    return chart;
}

std::optional<size_t> leadingResult(const StudyTable& table)
{
    const auto rank = [&](size_t i) {
        const StudyColumn& column = table.columns[i];
        const auto differs = [&](const StudyCase& row) { return row.number(i) != table.cases[0].number(i); };
        const bool isClock = QStringList{StudyTable::kStepCost, "step", "time_s"}.contains(column.key);
        return std::tuple(column.isProbe, column.key.contains("energy"), !isClock,
                          std::ranges::any_of(table.cases, differs));
    };
    const std::vector<size_t> results = table.columnsOf(StudyColumn::Role::Result);
    return results.empty() ? std::nullopt : std::optional(std::ranges::max(results, {}, rank));
}

Chart studyChart(const StudyTable& table)
{
    const std::vector<size_t> knobs = table.columnsOf(StudyColumn::Role::Knob);
    if (const auto result = leadingResult(table))
        return resultChart(table, *result, knobs.empty() ? std::nullopt : std::optional(knobs.front()));
    Chart chart = captionedChart(table, "Results");
    chart.emptyText = "No case has finished.";
    return chart;
}

std::optional<size_t> respondingResult(const StudyTable& table)
{
    const auto heave = std::ranges::find_if(table.columns, &StudyColumn::isHeave);
    return heave == table.columns.end() ? leadingResult(table)
                                        : std::optional<size_t>(heave - table.columns.begin());
}

Chart responseChart(const StudyTable& table)
{
    const std::vector<size_t> knobs = table.columnsOf(StudyColumn::Role::Knob);
    const std::optional<size_t> result = respondingResult(table);
    if (!result || knobs.empty())
        return studyChart(table);
    return resultChart(table, *result, table.period.value_or(knobs.front()), Statistic::Response,
                       Interval{table.from, INFINITY});
}

Chart curvesChart(const StudyTable& table, const std::vector<size_t>& cases, const StudyColumn& metric)
{
    Chart chart = captionedChart(table, metric.label);
    chart.emptyText = "None of these runs has measured this.";
    chart.x = {.label = "Simulated time", .unit = "s", .column = "time_s"};
    chart.y = axisOf(metric);
    addCases(chart, table, cases, Chart::Kind::Line,
             [&](const StudyCase& row) { return curveOfCase(row, metric.key); });
    return chart;
}

Chart passCostsChart(const StudyTable& table, const std::vector<size_t>& cases)
{
    Chart chart = captionedChart(table, "Cost of each pass");
    chart.emptyText = "None of these runs has taken a step.";
    chart.x = {.label = "Pass", .column = "pass"};
    chart.y = {.label = "Mean cost", .unit = "ms"};
    noteSharedGpus(chart, table);
    addCases(chart, table, cases, Chart::Kind::Bars, [&](const StudyCase& row) {
        const RunColumns columns = row.read(RunFolder::kProfile);
        QList<QPointF> points;
        for (const QString& key : columns.keys) {
            const double mean = columns.settledMean(key);
            if (!key.endsWith("_ms") || !std::isfinite(mean))
                continue;
            auto pass = std::ranges::find(chart.categories, key.chopped(3), &Chart::Category::name);
            if (pass == chart.categories.end())
                pass = chart.categories.insert(pass, {key.chopped(3), {}});
            points.append({double(pass - chart.categories.begin()), mean});
        }
        return points;
    });
    fillGaps(chart);
    return chart;
}

} // namespace meniscus
