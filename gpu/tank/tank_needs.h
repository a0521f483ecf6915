// What a tank would take of a device, worked out before anything is allocated.
#pragma once

#include "core/model/preset.h"
#include "gpu/device/device.h"

namespace meniscus::tank {

/// Its cells, particles and memory, in words.
QStringList needsOf(const Preset& preset);

/// Throws, saying what would fit, if the tank is too large for the device.
void requireFit(const gpu::Device& device, const Preset& preset);

} // namespace meniscus::tank
