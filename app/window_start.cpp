#include "app/window_start.h"

#include "app/present_probe.h"
#include "core/preset/json_records.h"
#include "gpu/device/device.h"

#include <rhi/qrhi.h>

namespace meniscus::app {
namespace {

/// A device's number is that of `meniscus devices`, which has no display. With one, Mesa may put the devices
/// in another order.
QString deviceForWindow(const Arguments& arguments)
{
    if (!gpu::isAdapterIndex(arguments.device))
        return arguments.device;
    QProcess lister;
    lister.start(arguments.program, {"devices", "--json"});
    lister.waitForFinished();
    constexpr bool kThrow = false;
    QStringList uuids;
    for (const Json& device : Json::parse(lister.readAllStandardOutput().toStdString(), nullptr, kThrow))
        uuids.append(textIn(memberOf(device, "uuid")));
    const QString uuid = uuids.value(arguments.device.toInt());
    return uuids.count(uuid) == 1 ? uuid : arguments.device;
}

} // namespace

WindowStart::WindowStart(const Arguments& arguments, std::unique_ptr<DisplayProbe> probe)
    : m_program(arguments.program), m_wanted(deviceForWindow(arguments))
{
    probe.reset();
}

ui::Hardware WindowStart::hardware() const
{
    const gpu::Platform& platform = m_application.platform();
    // A software device gains nothing by presenting, and its driver keeps code for each size of window.
    const bool presents = !adapter().software && canPresent(m_program, platform.handleOf(adapter()));
    if (presents)
        gpu::Platform::useForWindows(adapter());
    return {.openDevice =
                [&platform, chosen = adapter()] {
                    return std::make_unique<gpu::Device>(platform.createRhi(chosen));
                },
            .screen = presents ? ui::Screen::Kind::Rhi : ui::Screen::Kind::Plain};
}

} // namespace meniscus::app
