#include "core/profile/statistics.h"

#include <numeric>

namespace meniscus {
namespace {

/// Reorders the costs.
CostSummary summaryOf(const Pass& pass, std::vector<double>& costs)
{
    // Each rank is found among the costs that the one before left above it.
    auto found = costs.begin();
    const auto percentile = [&](qsizetype percent) {
        const auto rank = costs.begin() + (std::ssize(costs) * percent + 99) / 100 - 1;
        std::nth_element(found, rank, costs.end());
        found = rank;
        return *rank;
    };
    const double mean = std::reduce(costs.begin(), costs.end()) / double(costs.size());
    return {pass, mean, percentile(50), percentile(95), percentile(99), percentile(100)};
}

} // namespace

std::vector<CostSummary> summarize(const std::vector<Pass>& passes, Timeline::Samples samples)
{
    if (samples.empty())
        return {};
    std::vector<double> costs(samples.size());
    std::ranges::transform(samples, costs.begin(), &Timeline::Sample::totalMs);
    std::vector<CostSummary> rows{summaryOf({"total", Processor::Cpu}, costs)};
    for (size_t pass = 0; pass < passes.size(); ++pass) {
        std::ranges::transform(samples, costs.begin(), [&](const auto& sample) { return sample.ms(pass); });
        rows.push_back(summaryOf(passes[pass], costs));
    }
    for (CostSummary& row : rows)
        row.share = rows.front().mean > 0 ? row.mean / rows.front().mean : 0;
    return rows;
}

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
