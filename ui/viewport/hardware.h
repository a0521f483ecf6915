// What the window runs on. The simulation's device is chosen apart from the display's.
#pragma once

#include "ui/viewport/screen.h"

#include <memory>

namespace meniscus::gpu {
class Device;
}

namespace meniscus::ui {

struct Hardware
{
    /// Called on the Runner's thread, at the start and after each loss. Throws if it can't.
    std::function<std::unique_ptr<gpu::Device>()> openDevice;
    Screen::Kind screen = Screen::Kind::Rhi;
};

} // namespace meniscus::ui
