// The spring grid's case of the benchmark.
#pragma once

#include "gpu/module.h"

namespace meniscus::springs {

std::vector<gpu::BenchCase> benchCases();

} // namespace meniscus::springs
