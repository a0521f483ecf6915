#include "ui/workbench.h"

#include "core/lab/lab.h"
#include "ui/main_window.h"
#include "ui/recovery/recovery.h"
#include "ui/shell/desktop_preferences.h"
#include "ui/theme.h"

#include "ui/recovery/last_work.h"
#include <QApplication>
#include <QMessageBox>

namespace meniscus::ui {

namespace {

constexpr int kInterruptionPollMs = 200;

} // namespace

bool runWorkbench(const gpu::Modules& modules, Start start)
{
    QApplication::setWindowIcon(applicationIcon());
    const auto tailor = [reduceMotion = desktopPrefersReducedMotion(),
                         isHardware = !start.isSoftwareDevice](Preset& preset) {
        if (isHardware && preset.type->onHardware)
            preset.knobs.insert(preset.type->onHardware(preset));
        if (reduceMotion)
            preset.knobs.insert(preset.type->reducedMotion);
    };
    if (start.isPlainBuiltIn)
        tailor(start.preset);
    Lab lab(gpu::typesOf(modules), start.preset, RunnerThread::Place::OwnThread);
    lab.setTailor(tailor);
    if (!start.file.isEmpty())
        lab.load(start.preset, start.file);
    const QString problem = start.yieldsToLastWork ? reopenLastWork(lab) : QString();
    if (start.run)
        lab.open(*start.run);
    Recovery recovery(lab);
    if (start.run)
        lab.setPlaying(false);
    MainWindow window(lab, modules, start.hardware);
    window.runStudiesOn(start.deviceUuid);
    if (start.run)
        window.showSignals();
    // The Lab gets its device, and so a first change of simulation, once the window is up.
    QObject::connect(
        &lab, &Lab::simulationChanged, &window,
        [&] {
            if (!problem.isEmpty())
                lab.report(Lab::Severity::Warning, problem);
            recovery.offer(window);
        },
        Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    QTimer watch;
    watch.callOnTimeout([&] {
        if (start.isInterrupted())
            QApplication::exit(1);
    });
    watch.start(kInterruptionPollMs);
    window.show();

    const bool wasClosed = QApplication::exec() == 0;
    keepAsLastWork(lab);
    wasClosed ? recovery.forget() : recovery.keepForNextStart();
    return wasClosed;
}

void showFailureToStart(const QString& reason)
{
    QMessageBox box(QMessageBox::Critical, "Meniscus Can't Start", reason);
    box.setTextFormat(Qt::PlainText);
    box.exec();
}

} // namespace meniscus::ui
