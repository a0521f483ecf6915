#include "core/profile/statistics.h"

namespace meniscus {

MeanCosts meanCosts(Timeline::Samples samples, size_t passCount)
{
    MeanCosts mean{0, std::vector<double>(passCount)};
    const auto count = double(samples.size());
    for (const Timeline::Sample& sample : samples) {
        mean.totalMs += sample.totalMs / count;
        for (size_t pass = 0; pass < passCount; ++pass)
            mean.passMs[pass] += sample.ms(pass) / count;
    }
    return mean;
}

} // namespace meniscus
