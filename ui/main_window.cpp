#include "ui/main_window.h"

#include "core/model/camera.h"
#include "core/model/lab.h"
#include "core/version.h"
#include "ui/inspector/inspector.h"
#include "ui/presets/preset_actions.h"
#include "ui/presets/preset_list.h"
#include "ui/profiler/profiler_panel.h"
#include "ui/status_bar.h"
#include "ui/theme.h"
#include "ui/transport_bar.h"
#include "ui/viewport/orbit_control.h"
#include "ui/viewport/viewport.h"

#include <QCloseEvent>
#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>

namespace meniscus::ui {
namespace {

constexpr QSize kPreferredSize(1280, 800);

QString aboutText()
{
    return QString("<h3>Meniscus %1</h3><p>A desktop lab for real-time liquid.</p>"
                   "<p>In the viewport, drag to orbit, drag with Shift or the right button to pan, and turn "
                   "the wheel to zoom.</p>")
        .arg(version());
}

} // namespace

MainWindow::MainWindow(Lab& lab, const gpu::Modules& modules)
    : m_lab(lab), m_presets(new PresetActions(lab, *this)), m_transport(new TransportBar(lab))
{
    addToolBar(m_transport);
    addViewport(modules);
    addDocks();
    addMenus();
    resize(kPreferredSize.boundedTo(screen()->availableSize()));

    connect(&lab, &Lab::presetReplaced, this, &MainWindow::showTitle);
    connect(&lab, &Lab::knobsChanged, this, &MainWindow::showTitle);
    connect(&lab, &Lab::sceneChanged, this, &MainWindow::showTitle);
    connect(&lab, &Lab::saved, this, &MainWindow::showTitle);
    showTitle();
}

MainWindow::~MainWindow()
{
    delete centralWidget(); // it releases the simulations, which needs the window's device
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->setAccepted(m_presets->confirmClosing());
}

void MainWindow::addViewport(const gpu::Modules& modules)
{
    auto* viewport = new Viewport(m_lab, modules);
    auto* status = new StatusBar(m_lab);
    setCentralWidget(viewport);
    setStatusBar(status);
    connect(viewport, &Viewport::deviceChanged, status, &StatusBar::setDevice);
    connect(viewport, &Viewport::stateShown, status, &StatusBar::countFrame);
    viewport->setFocus();
}

void MainWindow::addDocks()
{
    using enum Knob::Effect;
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    addDock("Presets", new PresetList(m_lab, *m_presets), Qt::LeftDockWidgetArea);
    QDockWidget* physics =
        addDock("Simulation", new Inspector(m_lab, {Live, Restart}), Qt::RightDockWidgetArea);
    tabifyDockWidget(physics,
                     addDock("Display", new Inspector(m_lab, {Display, Camera}), Qt::RightDockWidgetArea));
    physics->raise();
    addDock("Profiler", new ProfilerPanel(m_lab), Qt::BottomDockWidgetArea);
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

void MainWindow::addMenus()
{
    QMenu* file = menuBar()->addMenu("&File");
    file->addActions({m_presets->openAction(), m_presets->saveAction(), m_presets->saveAsAction()});
    file->addSeparator();
    file->addAction("&Quit", QKeySequence("Ctrl+Q"), this, &QWidget::close);

    menuBar()->addMenu("&Simulation")->addActions(m_transport->commands());
    addViewMenu();

    QMenu* help = menuBar()->addMenu("&Help");
    help->addAction("&About Meniscus", this,
                    [this] { QMessageBox::about(this, "About Meniscus", aboutText()); });
    help->addAction("About &Qt", this, [this] { QMessageBox::aboutQt(this); });
}

void MainWindow::addViewMenu()
{
    QMenu* view = menuBar()->addMenu("&View");
    QAction* camera = view->addAction(themedIcon("frame"), "Reset &Camera", QKeySequence("Ctrl+0"), this,
                                      [this] { resetCamera(m_lab); });
    const auto offerCamera = [this, camera] { camera->setVisible(hasCamera(m_lab.preset().knobs)); };
    connect(&m_lab, &Lab::presetReplaced, this, offerCamera);
    offerCamera();
    m_transport->addAction(camera);

    view->addSeparator();
    for (const QDockWidget* dock : std::as_const(m_docks))
        view->addAction(dock->toggleViewAction());
    view->addAction(m_transport->toggleViewAction());
}

void MainWindow::showTitle()
{
    setWindowTitle(m_lab.preset().name + "[*] — Meniscus");
    setWindowModified(m_lab.current().isModified());
}

} // namespace meniscus::ui
