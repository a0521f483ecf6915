#include "ui/profiler/profiler_panel.h"

#include "core/lab/lab.h"
#include "ui/chart/chart_view.h"
#include "ui/controls.h"

#include <QApplication>
#include <QDockWidget>
#include <QGridLayout>
#include <QMenu>
#include <QTabBar>
#include <QTableView>
#include <QToolButton>

namespace meniscus::ui {
namespace {

// A profiler must not be the largest cost in its own chart, and Qt Charts pays for every point.
constexpr int kPoints = 150;
constexpr int kTickMs = 200;
/// The timeline refreshes at each tick, and the other pages take turns.
constexpr int kTicksInRound = ProfilerPanel::PageCount - 1;

QMap<QString, QColor> passColors(const Timeline& timeline, const ChartLook& look)
{
    QMap<QString, QColor> colors;
    for (size_t index = 0; const Pass& pass : timeline.passes())
        colors[pass.name] = look.color(timeline.colorOf(index++));
    return colors;
}

} // namespace

ProfilerPanel::ProfilerPanel(Lab& lab)
    : m_lab(lab),
      m_menu(new QMenu("&Profiler", this)),
      m_tabs(new QTabBar),
      m_note(new NoteLabel),
      m_grid(new QGridLayout)
{
    setAccessibleName("Profiler");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    m_grid->setSpacing(2);
    for (int place = 0; place < 4; ++place)
        m_grid->setColumnStretch(place, 1);
    addPages();
    addCommands();
    column->addLayout(createBar());
    column->addLayout(m_grid, 1);
    for (QWidget* page : m_pages) // after the bar, which makes the order for the Tab key
        page->setParent(this);
    connectNavigation();
    arrangePages();

    m_timer.setTimerType(Qt::PreciseTimer);
    connect(&m_timer, &QTimer::timeout, this, &ProfilerPanel::tick);
    connect(&lab, &Lab::timelineGrew, this, &ProfilerPanel::scheduleRefresh);
    connect(&lab, &Lab::knobsChanged, this, &ProfilerPanel::scheduleRefresh);
    connect(&lab, &Lab::presetReplaced, this, &ProfilerPanel::scheduleRefresh);
    connect(&m_model, &ProfileModel::changed, this, &ProfilerPanel::refreshAll);
    connect(m_tabs, &QTabBar::currentChanged, this, &ProfilerPanel::arrangePages);
    connect(m_tabs, &QTabBar::currentChanged, this, [this](int page) {
        if (page == ComparePage && m_model.hasBaseline())
            emit roomWanted();
    });
}

ProfilerPanel::~ProfilerPanel()
{
    // The members go before the widgets, whose going can still raise signals.
    if (parentWidget())
        parentWidget()->disconnect(this);
    m_tabs->disconnect(this);
}

void ProfilerPanel::showPage(Page page)
{
    m_tabs->setCurrentIndex(page);
    emit pageWanted();
}

void ProfilerPanel::showEvent(QShowEvent* event)
{
    if (auto* dock = qobject_cast<QDockWidget*>(parentWidget()))
        connect(dock, &QDockWidget::visibilityChanged, this, &ProfilerPanel::refreshAll,
                Qt::UniqueConnection);
    refreshAll();
    QWidget::showEvent(event);
}

void ProfilerPanel::resizeEvent(QResizeEvent* event)
{
    if (m_isWide != (width() > height()))
        arrangePages();
    refresh(m_tabs->currentIndex()); // for the note's width
    QWidget::resizeEvent(event);
}

void ProfilerPanel::addPages()
{
    for (int page = 0; const char* name : {"Timeline", "Passes", "Compare", "Residual"}) {
        m_tabs->addTab(name);
        if (page == PassesPage) {
            QTableView* table = m_table.createView();
            table->viewport()->setAccessibleName(name);
            m_share.watch(*table->viewport());
            m_pages[page] = table;
        } else {
            m_pages[page] = m_views[page] = new ChartView(QString(name) + " chart");
            m_share.watch(*m_pages[page]);
        }
        ++page;
    }
    // With all of them showing, the one that was clicked last is the one to export.
    connect(qApp, &QApplication::focusChanged, &m_model, [this](QWidget*, QWidget* now) {
        if (const auto page = std::ranges::find(m_pages, now) - m_pages.begin();
            page < PageCount && m_showAll->isChecked())
            m_tabs->setCurrentIndex(int(page));
    });
}

QLayout* ProfilerPanel::createBar()
{
    m_tabs->setAccessibleName("Profiler pages");
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);

    auto* bar = new QHBoxLayout;
    bar->setSpacing(2);
    bar->addWidget(m_tabs, 0, Qt::AlignBottom);
    bar->addWidget(m_note, 1);
    for (QAction* action : std::as_const(m_barActions))
        bar->addWidget(flatButton(action));
    return bar;
}

void ProfilerPanel::connectNavigation()
{
    ChartView* timeline = m_views[TimelinePage];
    timeline->setSelectable(true);
    connect(timeline, &ChartView::zoomed, &m_model, &ProfileModel::zoom);
    connect(timeline, &ChartView::panned, &m_model, &ProfileModel::pan);
    connect(timeline, &ChartView::selected, &m_model, &ProfileModel::select);
    connect(timeline, &ChartView::wholeWanted, &m_model, &ProfileModel::showWholeHistory);
}

void ProfilerPanel::arrangePages()
{
    const bool all = m_showAll->isChecked();
    // Cells of a grid with four columns. The table needs a long row, and Compare room for its bars.
    static constexpr std::array<QRect, PageCount> kWide{
        {{0, 0, 2, 1}, {0, 1, 2, 1}, {2, 1, 2, 1}, {2, 0, 2, 1}}};
    static constexpr std::array<QRect, PageCount> kTall{
        {{0, 0, 4, 1}, {0, 1, 4, 1}, {0, 2, 4, 1}, {0, 3, 4, 1}}};
    m_isWide = width() > height();
    for (int page = 0; page < PageCount; ++page) {
        const QRect cell = !all ? QRect(0, 0, 4, 1) : m_isWide ? kWide[page] : kTall[page];
        m_grid->removeWidget(m_pages[page]);
        m_grid->addWidget(m_pages[page], cell.y(), cell.x(), cell.height(), cell.width());
        m_pages[page]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        m_pages[page]->setVisible(all || page == m_tabs->currentIndex());
    }
    refreshAll();
}

void ProfilerPanel::scheduleRefresh()
{
    if (!isVisible() || m_model.isFrozen())
        return;
    m_staleTicks = kTicksInRound;
    if (!m_timer.isActive())
        m_timer.start(kTickMs);
}

void ProfilerPanel::tick()
{
    if (--m_staleTicks == 0)
        m_timer.stop();
    // A dock behind another's tab counts as visible, but has no region.
    if (visibleRegion().isEmpty())
        return;
    refresh(TimelinePage);
    refresh(1 + m_ticks);
    m_ticks = (m_ticks + 1) % kTicksInRound;
}

void ProfilerPanel::refresh(int page)
{
    if (!m_pages[page]->isVisible())
        return;
    QElapsedTimer timer;
    timer.start();
    if (page == PassesPage) {
        m_table.setColors(passColors(m_lab.current().timeline, ChartLook::of(*this)));
        m_table.setRows(m_model.summary());
    } else {
        m_views[page]->setChart(chartOf(page, kPoints));
    }
    if (page == m_tabs->currentIndex()) {
        const QString note = page == TimelinePage ? "Drag to select, right-drag to pan, wheel to zoom"
                             : page == PassesPage ? m_model.summaryText()
                                                  : m_views[page]->chart().caption;
        m_note->setNote(note);
    }
    m_share.add(elapsedMs(timer));
}

void ProfilerPanel::refreshAll()
{
    for (int page = 0; page < PageCount; ++page)
        refresh(page);
}

Chart ProfilerPanel::chartOf(int page, int points) const
{
    switch (page) {
    case TimelinePage:
        return m_model.timeline(points);
    case ComparePage:
        return m_model.comparison();
    case ResidualPage:
        return m_model.residual();
    default:
        break;
    }
    Chart chart = summaryChart(m_model.summary());
    chart.caption = m_model.summaryText();
    return chart;
}

} // namespace meniscus::ui
