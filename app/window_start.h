// Qt and Vulkan, started for a window, with the device that --device asks for.
#pragma once

#include "app/application.h"
#include "app/arguments.h"
#include "app/display_probe.h"
#include "ui/viewport/hardware.h"

namespace meniscus::app {

class WindowStart
{
public:
    /// The probe has found a display.
    WindowStart(const Arguments& arguments, std::unique_ptr<DisplayProbe> probe);

    const gpu::Adapter& adapter() const { return m_application.platform().choose(m_wanted); }
    /// For a trial on this thread. It says which device that is.
    std::unique_ptr<gpu::Device> openDevice() const { return m_application.openDevice(m_wanted); }
    /// It must not outlive this.
    ui::Hardware hardware() const;

private:
    QString m_program;
    QString m_wanted;
    Application m_application{Application::Mode::Window};
};

} // namespace meniscus::app
