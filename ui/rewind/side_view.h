// A viewport of another run, which keeps the time, the camera, the look and the colour scales of the current
// one.
#pragma once

#include "core/lab/lab.h"
#include "gpu/module.h"
#include "ui/viewport/hardware.h"

#include <QWidget>

class QLabel;

namespace meniscus::ui {

class Viewport;

/// It has a Lab of its own, and so a thread and a device.
class SideView : public QWidget
{
    Q_OBJECT

public:
    /// The leader and the modules must outlive it, and the run is of the leader's kind.
    SideView(Lab& leader, const Viewport& leadersView, const PastRun& run, const gpu::Modules& modules,
             const Hardware& hardware);
    ~SideView() override;

    Lab& lab() { return m_lab; }

signals:
    void closeWanted();

private:
    void followTime();
    void showCaption();

    Lab& m_leader;
    PastRun m_run;
    Lab m_lab;
    Viewport* m_viewport;
    QLabel* m_caption;
    QString m_title;
};

} // namespace meniscus::ui
