// The simulations that Meniscus has.
#pragma once

#include "gpu/module.h"

namespace meniscus::app {

/// The first is the one that the workbench opens with.
const gpu::Modules& simulations();

} // namespace meniscus::app
