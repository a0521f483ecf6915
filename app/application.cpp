#include "app/application.h"

#include "app/console.h"
#include "core/version.h"
#include "gpu/device/device.h"

#include <QApplication>
#include <QFile>
#include <rhi/qrhi.h>

namespace meniscus::app {

QString ownFile(const char* calledAs)
{
    const QString file = QFile::symLinkTarget("/proc/self/exe");
    return file.isEmpty() ? QFile::decodeName(calledAs) : file;
}

Application::Application(Mode mode)
{
    if (mode == Mode::Window) {
        gpu::prepareForWindow();
    } else {
        gpu::prepareForHeadless();
        // Drivers try the display if one is named, and would wait for one that is gone.
        qunsetenv("DISPLAY");
        qunsetenv("WAYLAND_DISPLAY");
    }
    QApplication::setOrganizationName("Meniscus");
    QApplication::setApplicationName("Meniscus");
    QApplication::setApplicationVersion(version());
    QApplication::setDesktopFileName("meniscus");
    // Qt finds the program's file, which the Study dock starts, only by the first argument.
    m_programName = QFile::encodeName(ownFile("meniscus"));
    m_argv[0] = m_programName.data();
    // The profiler's chart is made of widgets, even where it only goes to a file.
    m_application = std::make_unique<QApplication>(m_argc, m_argv.data());

    const DriverSilence silence;
    m_platform = std::make_unique<gpu::Platform>();
}

Application::~Application() = default;

std::unique_ptr<gpu::Device> Application::openDevice(const QString& wanted) const
{
    const gpu::Adapter& adapter = m_platform->choose(wanted);
    printNote(
        QString("Device: %1, %2%3").arg(adapter.name, adapter.software ? "software " : "", adapter.backend));
    const DriverSilence silence;
    return std::make_unique<gpu::Device>(m_platform->createRhi(adapter));
}

} // namespace meniscus::app
