#include "ui/signals/signals_panel.h"

#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "ui/chart/chart_view.h"
#include "ui/chart/export_dialog.h"
#include "ui/controls.h"
#include "ui/signals/overlay_dialog.h"
#include "ui/signals/signal_list.h"
#include "ui/signals/statistics_table.h"

#include <QBoxLayout>
#include <QEvent>
#include <QMenu>
#include <QSplitter>
#include <QTabBar>
#include <QToolButton>

namespace meniscus::ui {
namespace {

constexpr int kRefreshMs = 200;
/// A refresh that takes long, as the spectra of an hour do, waits this many times as long for the next.
constexpr int kRestFactor = 20;
constexpr std::array kViewNames{"Time", "X–Y", "Spectrum", "Waves", "Reflection"};
constexpr std::array kViewCommands{"&Time", "&X–Y", "&Spectrum", "&Waves", "Re&flection"};

} // namespace

SignalsPanel::SignalsPanel(Lab& lab)
    : m_lab(lab),
      m_model(new SignalModel(lab)),
      m_menu(new QMenu("Si&gnals", this)),
      m_tabs(new QTabBar),
      m_note(new NoteLabel),
      m_list(new SignalList(lab, *m_model)),
      m_chart(new ChartView("Signals chart")),
      m_table(new StatisticsTable)
{
    setAccessibleName("Signals");
    auto* right = new QSplitter(Qt::Vertical);
    right->addWidget(m_chart);
    right->addWidget(m_table);
    right->setStretchFactor(0, 1);
    right->setChildrenCollapsible(false);
    right->setSizes({1, 6 * fontMetrics().height()});
    auto* splitter = new QSplitter;
    splitter->addWidget(m_list);
    splitter->addWidget(right);
    splitter->setStretchFactor(1, 1);
    splitter->setCollapsible(1, false);
    splitter->setSizes({m_list->sizeHint().width(), 1});
    m_table->hide();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(createBar());
    column->addWidget(splitter, 1);
    m_model->setParent(this); // last, so that it outlives the widgets that refer to it
    connectChart();

    m_timer.setSingleShot(true);
    m_timer.callOnTimeout(this, &SignalsPanel::refresh);
    m_chart->installEventFilter(this);
    connect(&lab, &Lab::stepped, this, &SignalsPanel::followTime);
    connect(&lab, &Lab::presetReplaced, this, [this] { m_frequencies.reset(); });
    connect(m_model, &SignalModel::changed, this, &SignalsPanel::refresh);
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        m_frequencies.reset();
        refresh();
        if (hasOwnTable())
            askForRoom();
    });
    connect(m_list, &SignalList::wantedBeside, this, &SignalsPanel::wantedBeside);
    connect(m_list, &QListWidget::itemChanged, this, [this] { askForRoom(); });
    refresh();
}

void SignalsPanel::showView(SignalModel::View view)
{
    m_tabs->setCurrentIndex(view);
    hasOwnTable() ? askForRoom() : emit wanted(1);
}

ChartExport SignalsPanel::chartToExport() const
{
    Chart figure = m_model->chart(view());
    if (m_frequencies)
        figure.x.range = m_frequencies;
    figure.bands.clear();
    figure.caption = m_lab.preset().name + (figure.caption.isEmpty() ? "" : "; " + figure.caption);
    QStringList stem{m_lab.preset().name};
    if (const std::vector<Metric> chosen = m_model->chosen(); !chosen.empty())
        stem << chosen.front().key;
    if (view() != SignalModel::TimeView)
        stem << kViewNames[view()];
    return {m_chart->filtered(figure), fileStemFor(stem.join(' '))};
}

/// A dock behind another's tab counts as visible, so only a paint tells that it has come to the front.
bool SignalsPanel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Paint && std::exchange(m_isStale, false))
        m_timer.start(0);
    return false;
}

QLayout* SignalsPanel::createBar()
{
    m_tabs->setAccessibleName("Views of the signals");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    for (const char* name : kViewNames) {
        const auto added = SignalModel::View(m_tabs->addTab(name));
        m_menu->addAction(kViewCommands[added],
                          QKeySequence(added == SignalModel::TimeView ? "Ctrl+Alt+4" : ""), this,
                          [this, added] { showView(added); });
    }
    m_menu->addSeparator();
    QAction* apart = m_menu->addAction("One &Plot Each", this, [this](bool isApart) {
        m_model->setApart(isApart);
        askForRoom();
    });
    QAction* tare = m_menu->addAction("Ta&re", m_model, &SignalModel::setTared);
    m_statistics = m_menu->addAction("St&atistics");
    connect(m_statistics, &QAction::toggled, this, [this] {
        refresh();
        askForRoom();
    });
    for (QAction* action : {apart, tare, m_statistics})
        action->setCheckable(true);
    m_menu->addSeparator();
    QAction* measured = m_menu->addAction("Overlay &Measured Data…", QKeySequence("Ctrl+M"), this,
                                          &SignalsPanel::askForOverlay);
    QAction* save =
        m_menu->addAction("&Export Chart…", this, [this] { ExportDialog(chartToExport(), window()).exec(); });
    m_menu->addAction("C&opy Chart", this,
                      [this] { m_lab.attempt([this] { ExportDialog::copy(chartToExport()); }); });
    apart->setIconText("Apart");
    apart->setToolTip("Give each signal a plot of its own");
    tare->setToolTip("Take away each curve's mean over the selection, or else its first value");
    measured->setIconText("Measured…");
    measured->setToolTip(withKey("Lay measured data over the highlighted signal", measured->shortcut()));
    save->setIconText("Export…");

    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    bar->addWidget(m_tabs, 0, Qt::AlignBottom);
    bar->addWidget(m_note, 1);
    for (QAction* action : {apart, tare, m_statistics, measured, save})
        bar->addWidget(flatButton(action));
    return bar;
}

void SignalsPanel::connectChart()
{
    connect(m_chart, &ChartView::zoomed, this,
            [this](double factor, double around) { zoom(factor, around, 0); });
    connect(m_chart, &ChartView::panned, this, [this](double by) { zoom(1, 0, by); });
    connect(m_chart, &ChartView::clicked, this, &SignalsPanel::goToPlace);
    connect(m_chart, &ChartView::selected, m_model, &SignalModel::select);
    connect(m_chart, &ChartView::wholeWanted, this, [this] {
        m_frequencies.reset();
        view() == SignalModel::TimeView ? m_model->setRange({}) : refresh();
    });
}

void SignalsPanel::zoom(double factor, double around, double by)
{
    if (view() == SignalModel::CrossView || view() == SignalModel::WavesView)
        return;
    double whole = 0;
    for (const Chart::Series& series : m_chart->chart().series)
        whole = std::max(whole, series.points.isEmpty() ? 0 : series.points.back().x());
    if (whole <= 0)
        return;
    const Interval shown = m_chart->chart().x.range.value_or(m_chart->painted().frame().x.range);
    const std::optional<Interval> range = zoomedRange(shown, whole, factor, around, by);
    if (view() == SignalModel::TimeView)
        return m_model->setRange(range);
    Chart spectra = m_chart->chart(); // those of a long run take too long to find again
    spectra.x.range = m_frequencies = range.value_or(Interval{0, whole});
    m_chart->setChart(spectra);
}

/// In an X–Y chart, that is the moment of the current run's nearest point.
void SignalsPanel::goToPlace(QPointF position)
{
    const ChartPainter& painted = m_chart->painted();
    std::optional<double> seconds;
    if (view() == SignalModel::TimeView)
        seconds = painted.frame().valueX(position.x());
    double nearest = INFINITY;
    for (const Chart::Series& series : m_chart->chart().series) {
        for (qsizetype i = 0;
             i < series.times.size() && series.dash == 0 && series.plot < painted.plotCount(); ++i) {
            const double distance =
                QLineF(painted.frame(series.plot).pixel(series.points[i]), position).length();
            if (distance < nearest)
                std::tie(nearest, seconds) = std::pair(distance, series.times[i]);
        }
    }
    if (!seconds)
        return;
    m_lab.setPlaying(false);
    m_lab.goTo(std::min(*seconds, m_lab.current().run.journal.end().seconds));
}

void SignalsPanel::askForOverlay()
{
    showView(SignalModel::TimeView);
    const std::optional<Metric> metric = m_list->currentMetric();
    if (!metric)
        return m_lab.report(Lab::Severity::Notice,
                            "No signal is chosen, so there is no chart to lay data over.");
    OverlayDialog dialog(m_model->bareChart(*metric), m_model->overlay(metric->key), window());
    if (dialog.exec() == QDialog::Accepted)
        m_model->setOverlay(metric->key, dialog.overlay());
}

void SignalsPanel::askForRoom()
{
    emit wanted(int(m_chart->chart().plotCount()) + int(hasOwnTable() || m_statistics->isChecked()));
}

bool SignalsPanel::hasOwnTable() const
{
    return view() == SignalModel::WavesView || view() == SignalModel::ReflectionView;
}

void SignalsPanel::followTime()
{
    const LiveRun& run = m_lab.current().run;
    const bool hasPlayhead = view() == SignalModel::TimeView && (run.isInPast() || run.goal);
    m_chart->setPlayhead(hasPlayhead ? std::optional(run.wantedSeconds()) : std::nullopt);
    if (run.journal.end() != m_shownEnd && !m_timer.isActive())
        m_timer.start();
}

void SignalsPanel::refresh()
{
    m_shownEnd = m_lab.current().run.journal.end();
    m_timer.stop();
    m_timer.setInterval(kRefreshMs);
    m_table->setVisible(hasOwnTable() || m_statistics->isChecked());
    m_statistics->setEnabled(!hasOwnTable());
    m_isStale = visibleRegion().isEmpty();
    if (m_isStale)
        return;
    QElapsedTimer timer;
    timer.start();
    const bool isReflection = view() == SignalModel::ReflectionView;
    const Reflection reflection = isReflection ? m_model->reflection() : Reflection();
    Chart chart = isReflection ? reflectionChart(reflection, m_model->window())
                               : m_model->chart(view(), Coverage::Outline);
    if (m_frequencies)
        chart.x.range = m_frequencies;
    m_chart->setSelectable(view() == SignalModel::TimeView);
    m_chart->setChart(chart);
    if (isReflection)
        m_table->showFor(reflection);
    else if (view() == SignalModel::WavesView)
        m_table->showWavesFor(m_chart->filtered(m_model->windowChart()), m_model->window());
    else if (m_statistics->isChecked())
        m_table->showFor(m_chart->filtered(m_model->windowChart()), m_model->window());
    const QString note = chart.caption.isEmpty() && !isReflection
                             ? "Click to go to a moment, drag to select, wheel to zoom"
                             : chart.caption;
    m_note->setNote(note);
    m_timer.setInterval(std::max(kRefreshMs, kRestFactor * int(timer.elapsed())));
    followTime();
}

SignalModel::View SignalsPanel::view() const
{
    return SignalModel::View(m_tabs->currentIndex());
}

} // namespace meniscus::ui
