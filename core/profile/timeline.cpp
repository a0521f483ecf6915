#include "core/profile/timeline.h"

#include <cmath>

namespace meniscus {
namespace {

/// A longer wait between two samples is a pause, and is cut down to this.
constexpr double kLongestIdleMs = 100;

constexpr size_t kMaxChanges = 2000;

} // namespace

void KnobChanges::add(Change change, double mergeWithin)
{
    const auto earlier = std::ranges::find_if(m_changes, [&](const Change& other) {
        return other.what == change.what && change.at - other.at <= mergeWithin;
    });
    if (earlier != m_changes.end()) {
        change.from = earlier->from;
        m_changes.erase(earlier);
    }
    if (m_changes.size() == kMaxChanges)
        m_changes.erase(m_changes.begin());
    if (change.from != change.to)
        m_changes.push_back(std::move(change));
}

void Timeline::add(qint64 step, double totalMs, const PassCosts& costs)
{
    const double gapMs =
        m_sinceLast.isValid() ? std::min(elapsedMs(m_sinceLast), totalMs + kLongestIdleMs) : totalMs;
    m_sinceLast.start();
    addAt(endSeconds() + gapMs / 1000, step, totalMs, costs);
}

void Timeline::addAt(double seconds, qint64 step, double totalMs, const PassCosts& costs)
{
    if (m_samples.size() == kMaxSamples)
        thinOldSamples();
    Sample sample{seconds, step, totalMs, std::vector<float>(m_passes.size())};
    for (const PassCost& cost : costs.list()) {
        const size_t index = std::ranges::find(m_passes, cost.pass) - m_passes.begin();
        if (index == m_passes.size()) {
            m_passes.push_back(cost.pass);
            sample.passMs.push_back(0);
        }
        sample.passMs[index] = float(cost.ms);
    }
    m_samples.push_back(std::move(sample));
}

Timeline::Samples Timeline::between(double fromSeconds, double toSeconds) const
{
    const auto first = std::ranges::lower_bound(m_samples, fromSeconds, {}, &Sample::seconds);
    return {first, std::ranges::upper_bound(first, m_samples.end(), toSeconds, {}, &Sample::seconds)};
}

void Timeline::thinOldSamples()
{
    const Samples old = samples().first(kMaxSamples - kWholeSamples);
    const double span = std::max(old.back().seconds - old.front().seconds, 1e-9);
    std::vector<Sample> kept = thinned(old, TimelineAxis::Seconds, 2 * span / double(old.size()));
    kept.insert(kept.end(), std::make_move_iterator(m_samples.end() - kWholeSamples),
                std::make_move_iterator(m_samples.end()));
    m_samples = std::move(kept);
}

double positionOf(const Timeline::Sample& sample, TimelineAxis axis)
{
    return axis == TimelineAxis::Seconds ? sample.seconds : double(sample.step);
}

std::vector<Timeline::Sample> thinned(Timeline::Samples samples, TimelineAxis axis, double width)
{
    const auto stretchOf = [&](const auto& sample) { return std::floor(positionOf(sample, axis) / width); };
    std::vector<Timeline::Sample> kept;
    for (const Timeline::Sample& sample : samples) {
        if (kept.empty() || stretchOf(sample) != stretchOf(kept.back()))
            kept.push_back(sample);
        else if (sample.totalMs > kept.back().totalMs)
            kept.back() = sample;
    }
    return kept;
}

} // namespace meniscus
