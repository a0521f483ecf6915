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

} // namespace

ProfileModel::ProfileModel(Lab& lab) : m_lab(lab), m_type(lab.preset().type)
{
    connect(&lab, &Lab::simulationChanged, this, [this] {
        if (std::exchange(m_type, m_lab.preset().type) != m_lab.preset().type)
            m_selection.reset();
        setFrozen(false);
    });
    connect(&lab, &Lab::started, this, &ProfileModel::changed);
}

void ProfileModel::setFrozen(bool frozen)
{
    const SimulationStatus* simulation = m_lab.simulation();
    if (!frozen)
        m_frozen.reset();
    else if (!m_frozen)
        m_frozen = {visibleRange(), simulation ? simulation->convergence : std::nullopt};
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
    Interval pinned{range().from, std::min(range().to, history().endSeconds())};
    for (const KnobChanges::Change& change : history().changes.list())
        if (!m_selection && change.at > pinned.from && change.at < pinned.to)
            pinned.from = change.at;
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

Chart ProfileModel::timeline(int points) const
{
    const Interval shown = visibleRange();
    Chart chart =
        costChart(history(), history().between(shown.from, shown.to), TimelineAxis::Seconds, shown, points);
    const double budgetMs = 1000 / m_framesPerSecond;
    chart.series.push_back(
        {"budget", Chart::Kind::Level, Chart::kInk, {{0, budgetMs}}, {}, costText(budgetMs)});
    if (chart.y.range)
        chart.y.range->to = std::max(chart.y.range->to, 1.1 * budgetMs);
    if (hasBaseline())
        chart.bands.push_back({m_baselines.at(m_type).range, "Baseline"});
    if (m_selection)
        chart.bands.push_back({*m_selection, "Selection"});
    return chart;
}

std::vector<CostSummary> ProfileModel::summary() const
{
    return summarize(history().passes(), countedSamples());
}

QString ProfileModel::summaryText() const
{
    const Interval counted = range();
    return QString("%1 frames, %2")
        .arg(countedSamples().size())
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
    const std::vector<CostSummary> costs = summaryOf(after);
    Chart chart = comparisonChart(baseline.costs, costs);

    KnobChanges net;
    for (const KnobChanges::Change& change : history().changes.list())
        if (Interval{baseline.range.to, after.from}.contains(change.at))
            net.add(change, std::numeric_limits<double>::infinity());
    QStringList parts;
    for (const KnobChanges::Change& change : net.list())
        parts.append(change.text());
    parts << "before " + spanText(baseline.range) +
                 (costs.empty() ? ", and no step since" : ", after " + spanText(after));
    chart.caption =
        (parts << "bars are for one substep or picture, and whiskers span the middle half").join("; ");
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
std::vector<Timeline::Sample> ProfileModel::countedSamples() const
{
    const Timeline::Samples all = history().between(range().from, range().to);
    std::vector<Timeline::Sample> working = workingSamples(all);
    return working.empty() ? std::vector(all.begin(), all.end()) : working;
}

std::vector<CostSummary> ProfileModel::summaryOf(Interval range) const
{
    return summarizeEach(history(), workingSamples(history().between(range.from, range.to)));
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
