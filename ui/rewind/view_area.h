// The middle of the window: the viewport, perhaps another run beside it, and the time bar under them.
#pragma once

#include "core/lab/past_run.h"
#include "gpu/module.h"
#include "ui/viewport/hardware.h"

#include <QWidget>

class QBoxLayout;
class QMenu;

namespace meniscus {
class Lab;
}

namespace meniscus::ui {

class SideView;
class TimeBar;
class Viewport;

class ViewArea : public QWidget
{
public:
    /// The Lab and the modules must outlive it.
    ViewArea(Lab& lab, const gpu::Modules& modules, const Hardware& hardware);

    Viewport& viewport() const { return *m_viewport; }
    QList<QAction*> timeCommands() const;
    /// Offers the runs that can be shown beside the current one.
    QMenu* sideMenu() const { return m_sideMenu; }

    void showBeside(const PastRun& run);
    void showFolderBeside(const QString& folder);

private:
    void closeSide();
    void listRuns();

    Lab& m_lab;
    const gpu::Modules& m_modules;
    Hardware m_hardware;
    Viewport* m_viewport;
    TimeBar* m_time;
    QMenu* m_sideMenu;
    QBoxLayout* m_views;
    SideView* m_side = nullptr;
};

} // namespace meniscus::ui
