#include "ui/signals/signal_model.h"

#include "core/lab/lab.h"
#include <ranges>

namespace meniscus::ui {
namespace {

constexpr size_t kProbesAtFirst = 4;
constexpr qsizetype kGhostsAtFirst = 2;

bool isProbe(const Metric& metric)
{
    return !metric.quantity.isEmpty();
}

/// The wave gauges, or else the first probe and those of its kind; or else the bodies' heights; or else the
/// energies; or else the first metric that is no count.
QStringList keysAtFirst(const std::vector<Metric>& offered)
{
    auto gauge = std::ranges::find_if(offered, [](const Metric& metric) { return metric.gauge.has_value(); });
    if (gauge == offered.end())
        gauge = std::ranges::find(offered, "Height", &Metric::quantity);
    const auto first = gauge == offered.end() ? offered.begin() : gauge;
    QStringList keys;
    for (const Metric& metric : offered)
        if (isProbe(*first) ? metric.quantity == first->quantity : metric.key.contains("energy"))
            keys.append(metric.key);
    if (!keys.isEmpty() && first->quantity == "Position")
        keys.removeIf([](const QString& key) { return !key.endsWith("_y_m"); });
    if (keys.isEmpty() && !offered.empty())
        keys.append(std::ranges::min(offered, {}, &Metric::headline).key);
    return keys.mid(0, kProbesAtFirst);
}

} // namespace

SignalModel::SignalModel(Lab& lab) : m_lab(lab), m_type(lab.preset().type), m_overlays(lab)
{
    followRun();
    connect(&lab, &Lab::started, this, &SignalModel::followRun);
    connect(&lab, &Lab::simulationChanged, this, &SignalModel::followRun);
    connect(&lab, &Lab::metricsChanged, this, &SignalModel::followMetrics);
    connect(&lab, &Lab::ghostsChanged, this, &SignalModel::changed);
    connect(&lab, &Lab::edited, this, [this](const Preset& before) {
        if (!physicalDifferences(before, m_lab.preset()).isEmpty())
            emit changed(); // as ghosts are named by what differs
    });
    connect(&lab, &Lab::presetReplaced, this, [this] {
        m_range.reset();
        if (m_tare)
            m_tare = Interval{0, 0};
        select({});
    });
}

void SignalModel::followRun()
{
    if (std::exchange(m_type, m_lab.preset().type) != m_lab.preset().type)
        m_metrics.clear();
    if (const SimulationStatus* simulation = m_lab.simulation())
        m_metrics = simulation->metrics;
    if (m_lab.current().ghosts.list().empty())
        m_ghosts.clear();
    emit changed();
}

/// A renamed probe stays chosen and keeps its measured data, and a new one joins the choice.
void SignalModel::followMetrics(const QList<qsizetype>& origins)
{
    const std::vector<Metric>& now = m_lab.current().run.metrics;
    QMap<QString, QString> renamed;
    QStringList added;
    for (qsizetype i = 0; !m_metrics.empty() && i < origins.size(); ++i) {
        if (origins[i] < 0)
            added.append(now[i].key);
        else if (origins[i] < std::ssize(m_metrics) && m_metrics[origins[i]].key != now[i].key)
            renamed[m_metrics[origins[i]].key] = now[i].key;
    }
    for (const auto& [from, to] : renamed.asKeyValueRange())
        if (overlay(from) && !overlay(to))
            m_overlays.set(to, overlay(from));
    if (m_keys) {
        for (QString& key : *m_keys)
            key = renamed.value(key, key);
        m_keys->append(added);
        m_keys->removeDuplicates();
    }
    followRun();
}

std::vector<Metric> SignalModel::offered() const
{
    std::vector<Metric> metrics = m_metrics;
    std::ranges::stable_partition(metrics, isProbe);
    return metrics;
}

std::vector<Metric> SignalModel::chosen() const
{
    const auto metricsOf = [this](const QStringList& keys) {
        std::vector<Metric> found;
        for (const QString& key : keys)
            std::ranges::copy_if(m_metrics, std::back_inserter(found),
                                 [&](auto& one) { return one.key == key; });
        return found;
    };
    std::vector<Metric> metrics = metricsOf(m_keys.value_or(QStringList()));
    return metrics.empty() && m_keys != QStringList() ? metricsOf(keysAtFirst(offered())) : metrics;
}

void SignalModel::setChosen(const QString& key, bool isChosen)
{
    QStringList keys;
    std::ranges::transform(chosen(), std::back_inserter(keys), &Metric::key);
    if (!isChosen)
        keys.removeAll(key);
    else if (!keys.contains(key))
        keys.append(key);
    m_keys = keys;
    emit changed();
}

bool SignalModel::shows(const Ghosts::Ghost& ghost) const
{
    const std::vector<Ghosts::Ghost>& all = m_lab.current().ghosts.list();
    return m_ghosts.value(ghost->name, all.end() - std::ranges::find(all, ghost) <= kGhostsAtFirst);
}

void SignalModel::setShown(const Ghosts::Ghost& ghost, bool isShown)
{
    m_ghosts[ghost->name] = isShown;
    emit changed();
}

void SignalModel::setRange(std::optional<Interval> range)
{
    m_range = range;
    emit changed();
}

void SignalModel::select(std::optional<Interval> range)
{
    m_selection = range;
    emit changed();
}

void SignalModel::setTared(bool isTared)
{
    m_tare = isTared ? std::optional(std::exchange(m_selection, {}).value_or(Interval{0, 0})) : std::nullopt;
    emit changed();
}

void SignalModel::setApart(bool isApart)
{
    m_isApart = isApart;
    emit changed();
}

void SignalModel::setOverlay(const QString& key, const std::optional<Overlay>& overlay)
{
    m_overlays.set(key, overlay);
    setChosen(key, true);
}

Chart SignalModel::chart(View view, Coverage coverage) const
{
    if (view == ReflectionView)
        return reflectionChart(reflection(), window());
    if (view != TimeView)
        return (view == CrossView   ? crossChart
                : view == WavesView ? waveHeightsChart
                                    : spectrumChart)(choice(), window());
    Chart chart = timeChart(choice(), m_range, coverage);
    if (m_selection)
        chart.bands.push_back({*m_selection, {}});
    return chart;
}

Chart SignalModel::bareChart(const Metric& metric) const
{
    const LiveRun& run = m_lab.current().run;
    Chart chart = timeChart({.metrics = {metric}, .runs = {{{}, run.metrics, run.history}}, .tare = m_tare});
    chart.title = chart.y.label = metric.label;
    return chart;
}

SignalChoice SignalModel::choice() const
{
    const LiveRun& run = m_lab.current().run;
    SignalChoice choice{
        .metrics = chosen(), .runs = {{{}, run.metrics, run.history}}, .tare = m_tare, .isApart = m_isApart};
    QStringList own;
    for (const Ghosts::Ghost& ghost : m_lab.current().ghosts.list() | std::views::reverse) {
        const auto hasMeasured = [&](const Metric& metric) {
            return std::ranges::count(ghost->metrics, metric.key, &Metric::key) > 0;
        };
        if (!shows(ghost) || std::ranges::none_of(choice.metrics, hasMeasured))
            continue;
        choice.runs.push_back({ghost->titleBeside(m_lab.preset()), ghost->metrics, ghost->history});
        own += physicalDifferences(m_lab.preset(), ghost->last());
    }
    own.removeAll(kOtherScene);
    own.removeDuplicates();
    const QString name = run.folder.isEmpty() ? "Now" : run.folder;
    choice.runs.front().name = own.isEmpty() ? name : name + ": " + briefList(own);
    for (const Metric& metric : choice.metrics)
        if (const std::optional<Overlay>& measured = overlay(metric.key))
            choice.overlays.emplace(metric.key, *measured);
    return choice;
}

} // namespace meniscus::ui
