// The spring grid, as the application registers it.
#pragma once

#include "gpu/module.h"

namespace meniscus::springs {

gpu::Module springsModule();

} // namespace meniscus::springs
