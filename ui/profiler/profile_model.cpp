#include "ui/profiler/profile_model.h"

#include "core/lab/lab.h"

#include <cmath>

namespace meniscus::ui {
namespace {

constexpr double kLeastSpanSeconds = 0.1;
constexpr double kGrowthSeconds = 10;

QString spanText(Interval range)
{
    return QString("%1 to %2 s").arg(range.from, 0, 'f', 1).arg(range.to, 0, 'f', 1);
}

std::vector<Metric> metricsOf(const Lab& lab)
{
    return lab.simulation() ? lab.simulation()->metrics : std::vector<Metric>();
}

} // namespace

ProfileModel::ProfileModel(Lab& lab)
    : m_lab(lab), m_type(lab.preset().type), m_metrics(metricsOf(lab)), m_overlays(lab)
{
    connect(&lab, &Lab::simulationChanged, this, [this] {
        m_metricRange.reset();
        if (std::exchange(m_type, m_lab.preset().type) != m_lab.preset().type)
            m_selection.reset();
        m_metrics = metricsOf(m_lab);
        setFrozen(false);
    });
    connect(&lab, &Lab::started, this, [this] {
        m_metrics = metricsOf(m_lab);
        emit changed();
    });
    connect(&lab, &Lab::metricsChanged, this, &ProfileModel::followMetrics);
}

void ProfileModel::followMetrics(const QList<qsizetype>& origins)
{
    const qsizetype shown = origins.indexOf(qsizetype(metricIndex()));
    m_metrics = metricsOf(m_lab);
    if (m_frozen)
        m_frozen->history.rearrange(origins);
    chooseMetric(shown < 0 ? QString() : m_metrics[shown].key);
}

void ProfileModel::setFrozen(bool frozen)
{
    const SimulationStatus* simulation = m_lab.simulation();
    if (!frozen)
        m_frozen.reset();
    else if (!m_frozen)
        m_frozen = {visibleRange(), m_lab.current().run.history,
                    simulation ? simulation->convergence : std::nullopt};
    emit changed();
}

Interval ProfileModel::visibleRange() const
{
    if (m_frozen)
        return m_frozen->range;
    // The axis grows in a few jumps, and then scrolls.
    const double now = history().endSeconds();
    const double grown = (std::floor(now / kGrowthSeconds) + 1) * kGrowthSeconds;
    const double to = std::max(now, std::min(grown, m_spanSeconds));
    return {std::max(to - m_spanSeconds, 0.0), to};
}

void ProfileModel::zoom(double factor, double around)
{
    const Interval before = visibleRange();
    m_spanSeconds = std::clamp(before.length() * factor, kLeastSpanSeconds,
                               std::max(history().endSeconds() + kGrowthSeconds, before.length()));
    if (m_frozen)
        moveTo(around - (around - before.from) * m_spanSeconds / before.length());
    emit changed();
}

void ProfileModel::pan(double by)
{
    setFrozen(true);
    const Interval before = visibleRange();
    m_spanSeconds = before.length();
    moveTo(before.from + by);
    emit changed();
}

void ProfileModel::showWholeHistory()
{
    m_spanSeconds = std::max(history().endSeconds(), kGrowthSeconds);
    if (m_frozen)
        moveTo(0);
    emit changed();
}

void ProfileModel::moveTo(double from)
{
    from = std::max(std::min(from, history().endSeconds() - m_spanSeconds), 0.0);
    if (m_frozen)
        m_frozen->range = {from, from + m_spanSeconds};
}

void ProfileModel::select(std::optional<Interval> range)
{
    m_selection = range;
    emit changed();
}

bool ProfileModel::pinBaseline()
{
    const Interval pinned{range().from, std::min(range().to, history().endSeconds())};
    std::vector<CostSummary> costs = summaryOf(pinned);
    if (costs.empty())
        return false;
    m_baselines[m_type] = {pinned, std::move(costs)};
    select({});
    return true;
}

void ProfileModel::clearBaseline()
{
    m_baselines.erase(m_type);
    emit changed();
}

bool ProfileModel::hasBaseline() const
{
    return m_baselines.contains(m_type);
}

void ProfileModel::setBudget(double framesPerSecond)
{
    m_framesPerSecond = framesPerSecond;
    emit changed();
}

void ProfileModel::chooseMetric(const QString& key)
{
    m_metricKey = key;
    emit changed();
}

size_t ProfileModel::metricIndex() const
{
    const auto chosen = std::ranges::find(m_metrics, m_metricKey, &Metric::key);
    return chosen != m_metrics.end() || m_metrics.empty() ? chosen - m_metrics.begin() : m_metrics.size() - 1;
}

void ProfileModel::setMetricRange(std::optional<Interval> range)
{
    m_metricRange = range;
    emit changed();
}

void ProfileModel::setOverlay(const QString& key, const std::optional<Overlay>& overlay)
{
    m_overlays.set(key, overlay);
    emit changed();
}

Chart ProfileModel::timeline(int points) const
{
    const Interval shown = visibleRange();
    Chart chart =
        costChart(history(), history().between(shown.from, shown.to), TimelineAxis::Seconds, shown, points);
    const double budgetMs = 1000 / m_framesPerSecond;
    chart.series.push_back(
        {"budget", Chart::Kind::Level, Chart::kInk, {{0, budgetMs}}, {}, costText(budgetMs)});
    if (hasBaseline())
        chart.bands.push_back({m_baselines.at(m_type).range, "Baseline"});
    if (m_selection)
        chart.bands.push_back({*m_selection, "Selection"});
    return chart;
}

std::vector<CostSummary> ProfileModel::summary() const
{
    return summarize(history().passes(), history().between(range().from, range().to));
}

QString ProfileModel::summaryText() const
{
    const Interval counted = range();
    return QString("%1 frames, %2")
        .arg(history().between(counted.from, counted.to).size())
        .arg(spanText({counted.from, std::min(counted.to, history().endSeconds())}));
}

Chart ProfileModel::comparison() const
{
    if (!hasBaseline()) {
        Chart chart = comparisonChart({}, {});
        chart.emptyText = "Pin a baseline (Ctrl+B) and change a knob, to see the costs before and after.";
        return chart;
    }
    const Baseline& baseline = m_baselines.at(m_type);
    const Interval after = rangeAfter(baseline);
    Chart chart = comparisonChart(baseline.costs, summaryOf(after));

    KnobChanges net;
    for (const KnobChanges::Change& change : history().changes.list())
        if (Interval{baseline.range.to, after.from}.contains(change.at))
            net.add(change, std::numeric_limits<double>::infinity());
    QStringList parts;
    for (const KnobChanges::Change& change : net.list())
        parts.append(change.text());
    chart.caption = (parts << "before " + spanText(baseline.range) + ", after " + spanText(after)).join("; ");
    return chart;
}

Chart ProfileModel::metric() const
{
    const Chart chart = metricWithoutOverlay();
    const std::optional<Overlay>& measured = overlay(chart.y.column);
    return measured ? measured->over(chart) : chart;
}

Chart ProfileModel::metricWithoutOverlay() const
{
    const std::vector<Metric> all = metricsOf(m_lab);
    if (all.empty())
        return {};
    const size_t index = metricIndex();
    Chart chart = metricChart(m_frozen ? m_frozen->history : m_lab.current().run.history, all[index], index);
    chart.x.range = m_metricRange;
    return chart;
}

Chart ProfileModel::residual() const
{
    const SimulationStatus* simulation = m_lab.simulation();
    const auto solve = m_frozen ? m_frozen->convergence : simulation ? simulation->convergence : std::nullopt;
    if (solve)
        return convergenceChart(*solve);
    Chart chart = convergenceChart({"Residual", {}, 0});
    chart.emptyText = "This simulation has no iterative solve.";
    return chart;
}

const Timeline& ProfileModel::history() const
{
    return m_lab.current().timeline;
}

/// Redraws while paused would make every pass of a step look cheaper, so they count only if they are all.
std::vector<CostSummary> ProfileModel::summaryOf(Interval range) const
{
    const Timeline::Samples samples = history().between(range.from, range.to);
    std::vector<Timeline::Sample> stepped;
    for (size_t i = 1; i < samples.size(); ++i)
        if (samples[i].step != samples[i - 1].step)
            stepped.push_back(samples[i]);
    return summarize(history().passes(), stepped.empty() ? samples : Timeline::Samples(stepped));
}

/// The selection, or else all since the baseline and the last change.
Interval ProfileModel::rangeAfter(const Baseline& baseline) const
{
    if (m_selection)
        return *m_selection;
    const double end = std::min(history().endSeconds(), visibleRange().to);
    double from = baseline.range.to;
    for (const KnobChanges::Change& change : history().changes.list())
        if (change.at <= end)
            from = std::max(from, change.at);
    // A change stands at the time of the last sample before it.
    return {std::nextafter(from, from + 1), std::max(end, from)};
}

} // namespace meniscus::ui
