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
    return {pass,           mean,           percentile(25), percentile(50),
            percentile(75), percentile(95), percentile(99), percentile(100)};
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
        if (const CostSummary row = summaryOf(passes[pass], costs); row.max > 0)
            rows.push_back(row);
    }
    for (CostSummary& row : rows)
        row.share = rows.front().mean > 0 ? row.mean / rows.front().mean : 0;
    return rows;
}

std::vector<Timeline::Sample> workingSamples(Timeline::Samples samples)
{
    std::vector<Timeline::Sample> kept;
    std::ranges::copy_if(samples, std::back_inserter(kept),
                         [](const Timeline::Sample& sample) { return sample.steps > 0 && !sample.isWarmUp; });
    return kept;
}

std::vector<CostSummary> summarizeEach(const Timeline& timeline, Timeline::Samples samples)
{
    std::vector<CostSummary> rows;
    for (const bool draws : {false, true}) {
        const auto add = [&](const Pass& pass, const auto& msOf, const auto& countOf) {
            std::vector<double> costs;
            for (const Timeline::Sample& sample : samples)
                if (const int count = countOf(sample); count > 0)
                    costs.push_back(msOf(sample) / count);
            if (std::ranges::any_of(costs, [](double ms) { return ms > 0; }))
                rows.push_back(summaryOf(pass, costs));
        };
        add(
            {draws ? "picture" : "substep", Processor::Cpu},
            [draws](const Timeline::Sample& sample) {
                return draws ? sample.drawingMs : sample.totalMs - sample.drawingMs;
            },
            [draws](const Timeline::Sample& sample) { return draws ? sample.drawings : sample.substeps; });
        for (size_t pass = 0; pass < timeline.passes().size(); ++pass)
            if (timeline.isOfDrawing(pass) == draws)
                add(
                    timeline.passes()[pass],
                    [pass](const Timeline::Sample& sample) { return sample.ms(pass); },
                    [pass](const Timeline::Sample& sample) { return sample.runs(pass); });
    }
    return rows;
}

std::optional<double> heightWithoutOutliers(Timeline::Samples samples)
{
    constexpr double kHeadroom = 1.5;
    const qsizetype mostOutliers = std::max<qsizetype>(std::ssize(samples) / 100, 3);
    if (std::ssize(samples) <= 2 * mostOutliers)
        return {};
    std::vector<double> costs(samples.size());
    std::ranges::transform(samples, costs.begin(), &Timeline::Sample::totalMs);
    std::ranges::nth_element(costs, costs.begin() + mostOutliers, std::greater());
    const double height = kHeadroom * costs[mostOutliers];
    return height > 0 && std::ranges::max(costs) > height ? std::optional(height) : std::nullopt;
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
