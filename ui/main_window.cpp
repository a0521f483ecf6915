#include "ui/main_window.h"

#include "core/lab/lab.h"
#include "ui/history.h"
#include "ui/inspector/inspector.h"
#include "ui/presets/preset_actions.h"
#include "ui/presets/preset_browser.h"
#include "ui/profiler/profiler_panel.h"
#include "ui/record/record_dialog.h"
#include "ui/scene/scene_panel.h"
#include "ui/scene/scene_selection.h"
#include "ui/shell/appearance.h"
#include "ui/shell/camera_views.h"
#include "ui/shell/help_menu.h"
#include "ui/shell/log_panel.h"
#include "ui/shell/status_bar.h"
#include "ui/shell/transport_bar.h"
#include "ui/shell/window_layout.h"
#include "ui/study/study_panel.h"
#include "ui/viewport/viewport.h"

#include "ui/chart/export_dialog.h"
#include "ui/rewind/view_area.h"
#include "ui/signals/signals_panel.h"
#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QScreen>

namespace meniscus::ui {
namespace {

constexpr QSize kPreferredSize(1280, 800);
/// A table and a chart need more of the window than the profiler's timeline.
constexpr double kStudyHeightShare = 0.4;
constexpr double kAllChartsHeightShare = 0.55;
constexpr double kPlotHeightShare = 0.13;

void takeFirstSize(QWidget& window)
{
    const QSize room = window.screen()->availableSize();
    window.resize(kPreferredSize.expandedTo(room * 0.85).boundedTo(room));
    // The title bar comes on top of that, and would push the status bar off a low screen.
    if (window.height() + 3 * window.fontMetrics().height() > room.height())
        window.setWindowState(Qt::WindowMaximized);
}

} // namespace

MainWindow::MainWindow(Lab& lab, const gpu::Modules& modules, const Hardware& hardware)
    : m_lab(lab), m_presets(new PresetActions(lab, *this)), m_transport(new TransportBar(lab))
{
    offerThemes(*m_themes); // first, as panels take their sizes from the style
    addToolBar(m_transport);
    m_area = new ViewArea(lab, modules, hardware);
    m_viewport = &m_area->viewport();
    addViewport();
    addDocks();
    takeFirstSize(*this);
    m_layout = new WindowLayout(*this);
    addMenus();

    connect(&lab, &Lab::presetReplaced, this, &MainWindow::showTitle);
    connect(&lab, &Lab::knobsChanged, this, &MainWindow::showTitle);
    connect(&lab, &Lab::sceneChanged, this, &MainWindow::showTitle);
    connect(&lab, &Lab::saved, this, &MainWindow::showTitle);
    showTitle();
}

MainWindow::~MainWindow()
{
    delete m_record; // it draws with the viewport's device
    delete m_scene;  // it refers to the viewport's selection
    delete m_area;   // it releases the simulations, while the panels can still hear of that
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_study->confirmClosing() && m_presets->confirmClosing());
    m_layout->save();
}

void MainWindow::addViewport()
{
    auto* status = new StatusBar(m_lab);
    setCentralWidget(m_area);
    m_presets->setPictureSource(*m_viewport);
    setStatusBar(status);
    connect(m_viewport, &Viewport::deviceChanged, status, &StatusBar::setDevice);
    connect(m_viewport, &Viewport::stateShown, status, &StatusBar::countFrame);
    connect(m_viewport, &Viewport::displayDeviceLost, this, &MainWindow::renewNativeWindow);
    m_viewport->setFocus();
}

/// Qt draws the whole window with the screen's device, but replaces a lost one only if presenting is what
/// fails. The device belongs to the native window, so another of those brings another device.
void MainWindow::renewNativeWindow()
{
    const QByteArray place = saveGeometry();
    hide();
    destroy();
    restoreGeometry(place);
    show();
}

void MainWindow::addDocks()
{
    using enum Knob::Effect;
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDock("Presets", new PresetBrowser(m_lab, *m_presets), Qt::LeftDockWidgetArea);
    m_knobs = new Inspector(m_lab, {Live, Restart});
    addDock("Simulation", m_knobs, Qt::RightDockWidgetArea);
    addDock("Display", new Inspector(m_lab, {Display, Camera}), Qt::RightDockWidgetArea);
    m_scene = new ScenePanel(m_viewport->selection());
    connect(&m_viewport->selection(), &SceneSelection::picked,
            addDock("Scene", m_scene, Qt::RightDockWidgetArea), &QWidget::raise);
    connect(m_presets, &PresetActions::startedNew, this, [this] { bringUp(*m_scene); });

    addSignals();
    addProfiler();
    m_study = new StudyPanel(m_lab, *m_presets, QApplication::applicationFilePath());
    addDock("Study", m_study, Qt::BottomDockWidgetArea);
    connect(m_study, &StudyPanel::opened, this, [this] { bringUp(*m_study, kStudyHeightShare); });
    connect(m_study, &StudyPanel::wantedBeside, m_area, &ViewArea::showFolderBeside);

    auto* log = new LogPanel(m_lab);
    connect(log, &QWidget::windowTitleChanged, addDock("Log", log, Qt::BottomDockWidgetArea),
            &QWidget::setWindowTitle);
    stackDocks();
}

void MainWindow::runStudiesOn(const QString& device)
{
    m_study->setDevice(device);
}

void MainWindow::showSignals()
{
    bringUp(*m_signals);
}

void MainWindow::addSignals()
{
    m_signals = new SignalsPanel(m_lab);
    addDock("Signals", m_signals, Qt::BottomDockWidgetArea);
    connect(m_signals, &SignalsPanel::wantedBeside, m_area, &ViewArea::showBeside);
    connect(m_signals, &SignalsPanel::wanted, this, [this](int plots) {
        bringUp(*m_signals,
                plots < 2 ? 0 : std::min((plots + 0.5) * kPlotHeightShare, kAllChartsHeightShare));
    });
}

void MainWindow::addProfiler()
{
    m_profiler = new ProfilerPanel(m_lab);
    QDockWidget* dock = addDock("Profiler", m_profiler, Qt::BottomDockWidgetArea);
    connect(m_viewport, &Viewport::deviceChanged, m_profiler, &ProfilerPanel::setDevice);
    connect(m_profiler, &ProfilerPanel::pageWanted, this, [this] { bringUp(*m_profiler); });
    connect(m_profiler, &ProfilerPanel::roomWanted, this,
            [this] { bringUp(*m_profiler, kStudyHeightShare); });
    connect(m_profiler, &ProfilerPanel::allAtOnceToggled, this,
            [this, dock, heightBefore = 0](bool all) mutable {
                if (all) {
                    heightBefore = dock->height();
                    bringUp(*m_profiler, kAllChartsHeightShare);
                } else if (!dock->isFloating()) {
                    resizeDocks({dock}, {heightBefore}, Qt::Vertical);
                }
            });
}

/// Shows the panel's dock, which may be closed or behind another, at no less than a share of the height.
void MainWindow::bringUp(const QWidget& panel, double heightShare)
{
    auto* dock = static_cast<QDockWidget*>(panel.parentWidget());
    dock->show();
    dock->raise();
    if (const auto wanted = int(heightShare * height()); !dock->isFloating() && dock->height() < wanted)
        resizeDocks({dock}, {wanted}, Qt::Vertical);
}

/// The docks of each side become tabs, with the first in front.
void MainWindow::stackDocks()
{
    QMap<Qt::DockWidgetArea, QDockWidget*> fronts;
    for (QDockWidget* dock : std::as_const(m_docks)) {
        if (QDockWidget*& front = fronts[dockWidgetArea(dock)])
            tabifyDockWidget(front, dock);
        else
            front = dock;
    }
    for (QDockWidget* front : std::as_const(fronts))
        front->raise();
}

QDockWidget* MainWindow::addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title.toLower());
    dock->setWidget(panel);
    addDockWidget(area, dock);
    m_docks.append(dock);
    return dock;
}

void MainWindow::offerRecording()
{
    if (!m_record) {
        m_record = new RecordDialog(m_lab, m_viewport->currentModule(), *m_viewport, this);
        m_record->setAttribute(Qt::WA_DeleteOnClose);
    }
    m_record->show();
    m_record->raise();
    m_record->activateWindow();
}

/// The one that is in front; or, if both are, the profiler's only while that has the keyboard.
void MainWindow::exportChart()
{
    const bool isProfilers =
        !m_profiler->visibleRegion().isEmpty() &&
        (m_signals->visibleRegion().isEmpty() || m_profiler->isAncestorOf(focusWidget()));
    ExportDialog(isProfilers ? m_profiler->chartToExport() : m_signals->chartToExport(), this).exec();
}

void MainWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu("&File");
    m_presets->fillMenu(*file);
    file->addAction("Export C&hart…", QKeySequence("Ctrl+E"), this, &MainWindow::exportChart);
    file->addAction("Record…", QKeySequence("Ctrl+Shift+R"), this, &MainWindow::offerRecording);
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    const auto* history = new History(m_lab, this);
    QMenu* edit = menuBar()->addMenu("&Edit");
    edit->addActions({history->undoAction(), history->redoAction()});
    edit->addSeparator();
    edit->addAction("&Find Knob", QKeySequence::Find, this, [this] {
        bringUp(*m_knobs);
        m_knobs->startSearch();
    });
    QMenu* simulation = menuBar()->addMenu("&Simulation");
    simulation->addActions(m_transport->commands());
    simulation->addSeparator();
    simulation->addActions(m_area->timeCommands());
    addViewMenu();
    menuBar()->addMenu(m_signals->menu());
    menuBar()->addMenu(m_profiler->menu());
    menuBar()->addMenu(m_study->menu());
    addHelpMenu(*this);
}

void MainWindow::addViewMenu()
{
    QMenu* view = menuBar()->addMenu("&View");
    m_transport->addAction(offerCameraViews(*view, m_lab));
    m_layout->fillMenu(*view);
    view->addMenu(m_themes);
    view->addMenu(m_area->sideMenu());
    view->addSeparator();
    view->addAction("Focus &Next Panel", Qt::Key_F6, this, &MainWindow::focusNextPanel);
}

void MainWindow::focusNextPanel()
{
    QList<QWidget*> panels{centralWidget()};
    for (QDockWidget* dock : std::as_const(m_docks))
        if (!dock->isHidden())
            panels.append(dock);
    const auto hasFocus = [](const QWidget* panel) {
        return panel->isAncestorOf(QApplication::focusWidget());
    };
    QWidget* panel = panels[(std::ranges::find_if(panels, hasFocus) - panels.begin() + 1) % panels.size()];
    panel->raise();
    panel->activateWindow();
    panel->setFocus(Qt::TabFocusReason);
    for (QWidget* child : panel == centralWidget() ? QList<QWidget*>() : panel->findChildren<QWidget*>()) {
        if (child->isVisibleTo(panel) && child->isEnabled() && (child->focusPolicy() & Qt::TabFocus)) {
            child->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

void MainWindow::showTitle()
{
    setWindowTitle(m_lab.preset().name + "[*] — Meniscus");
    setWindowModified(m_lab.document().isModified());
}

} // namespace meniscus::ui
