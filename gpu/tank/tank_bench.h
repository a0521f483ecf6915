// The tank's benchmark: one dam break at four sizes and with solids, a published one, and a basin.
#pragma once

#include "gpu/module.h"

namespace meniscus::tank {

std::vector<gpu::BenchCase> benchCases();

} // namespace meniscus::tank
