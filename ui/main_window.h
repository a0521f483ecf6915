// The workbench: the viewport in the middle, and the panels docked around it.
#pragma once

#include "gpu/module.h"

#include <QMainWindow>
#include <QMenu>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class PresetActions;
class TransportBar;
class WindowLayout;

class MainWindow : public QMainWindow
{
public:
    /// Both must outlive the window.
    MainWindow(Lab& lab, const gpu::Modules& modules);
    ~MainWindow() override;

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addViewport(const gpu::Modules& modules);
    void addDocks();
    QDockWidget* addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    void addStudyDock();
    void stackDocks();
    void addMenus();
    void addViewMenu();
    void focusNextPanel();
    void showTitle();

    Lab& m_lab;
    PresetActions* m_presets;
    TransportBar* m_transport;
    QMenu* m_themes = new QMenu("&Theme", this);
    WindowLayout* m_layout = nullptr;
    QList<QDockWidget*> m_docks;
};

} // namespace meniscus::ui
