// The metaball glass, as the application registers it.
#pragma once

#include "gpu/module.h"

namespace meniscus::glass {

gpu::Module glassModule();

} // namespace meniscus::glass
