// The workbench: the viewport in the middle, and the panels docked around it.
#pragma once

#include "gpu/module.h"
#include "ui/viewport/hardware.h"

#include <QMainWindow>
#include <QMenu>
#include <QPointer>

class QDialog;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class Inspector;
class PresetActions;
class ProfilerPanel;
class ScenePanel;
class SignalsPanel;
class StudyPanel;
class TransportBar;
class ViewArea;
class Viewport;
class WindowLayout;

class MainWindow : public QMainWindow
{
public:
    /// The Lab and the modules must outlive the window.
    MainWindow(Lab& lab, const gpu::Modules& modules, const Hardware& hardware);
    ~MainWindow() override;

    /// Names the device for studies that run one case at a time, as --device takes it.
    void runStudiesOn(const QString& device);
    void showSignals();

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addViewport();
    void renewNativeWindow();
    void addDocks();
    void addSignals();
    void addProfiler();
    QDockWidget* addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void bringUp(const QWidget& panel, double heightShare = 0);
    void stackDocks();
    void offerRecording();
    void exportChart();
    void addMenus();
    void addViewMenu();
    void focusNextPanel();
    void showTitle();

    Lab& m_lab;
    PresetActions* m_presets;
    TransportBar* m_transport;
    QMenu* m_themes = new QMenu("&Theme", this);
    ViewArea* m_area = nullptr;
    Viewport* m_viewport = nullptr;
    Inspector* m_knobs = nullptr;
    ScenePanel* m_scene = nullptr;
    SignalsPanel* m_signals = nullptr;
    ProfilerPanel* m_profiler = nullptr;
    StudyPanel* m_study = nullptr;
    WindowLayout* m_layout = nullptr;
    QPointer<QDialog> m_record;
    QList<QDockWidget*> m_docks;
};

} // namespace meniscus::ui
