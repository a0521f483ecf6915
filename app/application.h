// Qt and Vulkan, started for a window or for none.
#pragma once

#include "gpu/device/platform.h"

#include <array>

class QApplication;

namespace meniscus::gpu {
class Device;
}

namespace meniscus::app {

/// The program's file. `calledAs` is its first argument, which may be a bare name or any text at all.
QString ownFile(const char* calledAs);

/// There is one at a time, and it must outlive its devices.
class Application
{
public:
    enum class Mode { Headless, Window };

    explicit Application(Mode mode);
    ~Application();
    Q_DISABLE_COPY_MOVE(Application)

    const gpu::Platform& platform() const { return *m_platform; }

    /// Opens the device that --device asks for, or else the best one, and says which it is.
    std::unique_ptr<gpu::Device> openDevice(const QString& wanted) const;

private:
    // Qt gets none of the real arguments: it would read some of them as its own.
    QByteArray m_programName;
    int m_argc = 1;
    std::array<char*, 2> m_argv{};
    std::unique_ptr<QApplication> m_application;
    std::unique_ptr<gpu::Platform> m_platform;
};

} // namespace meniscus::app
