// The glass's cases of the benchmark.
#pragma once

#include "gpu/module.h"

namespace meniscus::glass {

std::vector<gpu::BenchCase> benchCases();

} // namespace meniscus::glass
