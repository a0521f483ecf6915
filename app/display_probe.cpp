#include "app/display_probe.h"

#include "app/console.h"
#include "gpu/device/platform.h"

#include <QDeadlineTimer>
#include <QGuiApplication>

#include <array>
#include <cstdio>

namespace meniscus::app {
namespace {

constexpr int kPatienceMs = 10'000;
constexpr auto kAnswer = "display found";

/// Such as "DISPLAY=:0".
QStringList displaySettings()
{
    QStringList settings;
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"})
        if (!qEnvironmentVariableIsEmpty(name))
            settings.append(QString("%1=%2").arg(name, qEnvironmentVariable(name)));
    return settings;
}

} // namespace

DisplayProbe::DisplayProbe(const QString& program)
{
    const QStringList settings = displaySettings();
    if (settings.isEmpty()) {
        m_obstacle = "There is no display";
        return;
    }
    m_child.start(program, {kCommand});
    const QDeadlineTimer deadline(kPatienceMs);
    QByteArray said;
    while (!said.contains(kAnswer) && m_child.waitForReadyRead(int(deadline.remainingTime())))
        said += m_child.readAllStandardOutput();
    if (!said.contains(kAnswer))
        m_obstacle = QString("There is no display that answers (%1)").arg(settings.join(", "));
}

DisplayProbe::~DisplayProbe()
{
    m_child.kill();
    m_child.waitForFinished();
}

ExitCode displayProbeCommand(const Arguments& /*arguments*/)
{
    gpu::prepareForWindow();
    QByteArray name = "meniscus";
    int argc = 1;
    std::array<char*, 2> argv{name.data(), nullptr};
    const QGuiApplication application(argc, argv.data());
    // These start anywhere, and show nothing.
    if (QStringList{"offscreen", "minimal", "vkkhrdisplay"}.contains(QGuiApplication::platformName()))
        return ExitCode::RunFailed;
    printResult(kAnswer);
    std::getchar(); // returns if the parent dies
    return ExitCode::Done;
}

} // namespace meniscus::app
