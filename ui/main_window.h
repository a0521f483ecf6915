// The workbench: the viewport in the middle, and the panels docked around it.
#pragma once

#include "gpu/module.h"

#include <QMainWindow>

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class PresetActions;
class TransportBar;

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
    void addMenus();
    void addViewMenu();
    void showTitle();

    Lab& m_lab;
    PresetActions* m_presets;
    TransportBar* m_transport;
    QList<QDockWidget*> m_docks;
};

} // namespace meniscus::ui
