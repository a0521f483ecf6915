#include "tests/support/test_device.h"

#include "gpu/device/platform.h"

#include <QGuiApplication>
#include <rhi/qrhi.h>

namespace meniscus::test {
namespace {

gpu::Device* currentDevice = nullptr;

} // namespace

gpu::Device& device()
{
    return *currentDevice;
}

int runWithDevice(QObject& test, int argc, char** argv)
{
    gpu::prepareForHeadless();
    const QGuiApplication application(argc, argv);
    const gpu::Platform platform;
    gpu::Device device(platform.createRhi(platform.choose({})));
    qInfo("Device: %s", qPrintable(device.name()));
    currentDevice = &device;
    const int failures = QTest::qExec(&test, argc, argv);
    currentDevice = nullptr;
    return failures;
}

} // namespace meniscus::test
