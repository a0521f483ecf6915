#include "app/present_probe.h"

#include "app/application.h"
#include "app/console.h"

#include <QGuiApplication>
#include <QProcess>
#include <QVulkanInstance>
#include <QWindow>
#include <rhi/qrhi.h>

#include <csignal>
#include <unistd.h>

namespace meniscus::app {
namespace {

constexpr int kPresentPatienceMs = 10'000;
constexpr auto kPresented = "presented";

bool presentsTo(QWindow& window, bool isShown)
{
    QRhiVulkanInitParams params;
    params.inst = window.vulkanInstance();
    params.window = &window;
    const std::unique_ptr<QRhi> rhi(QRhi::create(QRhi::Vulkan, &params));
    if (!rhi)
        return false;
    const std::unique_ptr<QRhiSwapChain> chain(rhi->newSwapChain());
    chain->setWindow(&window);
    const std::unique_ptr<QRhiRenderPassDescriptor> pass(chain->newCompatibleRenderPassDescriptor());
    chain->setRenderPassDescriptor(pass.get());
    if (!pass || !chain->createOrResize())
        return false;
    if (!isShown)
        return true;
    if (rhi->beginFrame(chain.get()) != QRhi::FrameOpSuccess)
        return false;
    chain->currentFrameCommandBuffer()->beginPass(chain->currentFrameRenderTarget(), Qt::black, {1, 0});
    chain->currentFrameCommandBuffer()->endPass();
    return rhi->endFrame(chain.get()) == QRhi::FrameOpSuccess && rhi->finish() == QRhi::FrameOpSuccess;
}

} // namespace

bool canPresent(const QString& program, const QString& device)
{
    QProcess child;
    child.start(program, {kPresentProbeCommand, "--device", device});
    const QDeadlineTimer deadline(kPresentPatienceMs);
    QByteArray said;
    while (!said.contains(kPresented) && child.waitForReadyRead(int(deadline.remainingTime())))
        said += child.readAllStandardOutput();
    child.kill();
    child.waitForFinished();
    return said.contains(kPresented);
}

ExitCode presentProbeCommand(const Arguments& arguments)
{
    // A crash is an answer, and must leave no core file and no report.
    for (const int crash : {SIGSEGV, SIGBUS, SIGABRT})
        std::signal(crash, [](int /*signal*/) { _exit(int(ExitCode::RunFailed)); });
    const Application application(Application::Mode::Window);
    gpu::Platform::useForWindows(application.platform().choose(arguments.device));
    QVulkanInstance instance;
    instance.setExtensions(QRhiVulkanInitParams::preferredInstanceExtensions());
    if (!instance.create())
        return ExitCode::RunFailed;

    // Only X11 can show a window where nobody sees it.
    const bool isShown = QGuiApplication::platformName() == "xcb";
    QWindow window;
    window.setSurfaceType(QSurface::VulkanSurface);
    window.setVulkanInstance(&instance);
    window.setFlags(Qt::BypassWindowManagerHint | Qt::WindowDoesNotAcceptFocus);
    window.setGeometry(-64, -64, 16, 16);
    window.create();
    window.setVisible(isShown);
    if (!presentsTo(window, isShown))
        return ExitCode::RunFailed;
    printResult(kPresented);
    return ExitCode::Done;
}

} // namespace meniscus::app
