// The real main window with the real simulations, inside a test's process and on a display of its own.
#pragma once

#include "core/lab/lab.h"
#include "core/preset/preset_file.h"
#include "gpu/device/device.h"
#include "gpu/device/platform.h"
#include "gpu/glass/glass_module.h"
#include "gpu/springs/springs_module.h"
#include "gpu/tank/tank_module.h"
#include "tests/support/virtual_display.h"
#include "ui/main_window.h"

#include <QApplication>
#include <QTest>
#include <rhi/qrhi.h>

namespace meniscus::test {

constexpr int kWindowPatienceMs = 120'000;

struct WholeWindow
{
    explicit WholeWindow(ui::Screen::Kind kind = ui::Screen::Kind::Rhi) : screen(kind) {}

    /// Pauses after a step, and returns whether there was one.
    bool steps()
    {
        if (!QTest::qWaitFor([&] { return lab.simulation() || lab.current().isHeld; }, kWindowPatienceMs))
            return false;
        const qint64 before = lab.current().run.steps;
        lab.step();
        return QTest::qWaitFor([&] { return lab.current().run.steps > before; }, kWindowPatienceMs);
    }

    std::unique_ptr<gpu::Device> openDevice()
    {
        auto opened = std::make_unique<gpu::Device>(platform.createRhi(platform.choose("llvmpipe")));
        runner = runner ? runner : QThread::currentThread();
        if (runner == QThread::currentThread())
            device = opened.get();
        return opened;
    }

    QThread* runner = nullptr;     ///< the thread of the Lab's Runner, which is the first to open a device
    gpu::Device* device = nullptr; ///< that one's
    const gpu::Modules modules{tank::tankModule(), springs::springsModule(), glass::glassModule()};
    Lab lab{gpu::typesOf(modules), loadPreset("dam-break", gpu::typesOf(modules)),
            RunnerThread::Place::OwnThread};
    const gpu::Platform platform;
    const ui::Screen::Kind screen;
    ui::MainWindow window{lab, modules, {[this] { return openDevice(); }, screen}};
};

/// For main().
template <typename Test>
int runOnVirtualDisplay(int argc, char** argv, QProcessEnvironment variables = {})
{
    VirtualDisplay display;
    variables.insert(display.start());
    if (!variables.contains("DISPLAY")) {
        qInfo("SKIP: install Xvfb to test the window.");
        return qEnvironmentVariableIsSet("CI") ? 1 : 0;
    }
    for (const QString& name : variables.keys())
        qputenv(qPrintable(name), variables.value(name).toLocal8Bit());
    gpu::prepareForWindow();
    const QApplication application(argc, argv);
    const gpu::Platform platform;
    gpu::Platform::useForWindows(platform.choose("llvmpipe")); // Xvfb has no GPU
    Test test;
    return QTest::qExec(&test, argc, argv);
}

} // namespace meniscus::test
