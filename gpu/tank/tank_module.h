// The water tank, as the application registers it.
#pragma once

#include "gpu/module.h"

namespace meniscus::tank {

gpu::Module tankModule();

} // namespace meniscus::tank
