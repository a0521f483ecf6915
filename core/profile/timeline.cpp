#include "core/profile/timeline.h"

#include <cmath>

namespace meniscus {
namespace {

/// A longer wait between two samples is a pause, and is cut down to this.
constexpr double kLongestIdleMs = 100;

constexpr size_t kMaxChanges = 2000;
constexpr int kWarmUpSamples = 2;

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

void KnobChanges::dropFrom(double at)
{
    std::erase_if(m_changes, [at](const Change& change) { return change.at >= at; });
}

std::vector<Chart::Marker> KnobChanges::markers(Interval range) const
{
    std::vector<Chart::Marker> found;
    for (const Change& change : m_changes)
        if (range.contains(change.at))
            found.push_back({change.at, change.text()});
    return found;
}

void Timeline::add(qint64 step, const Frame& frame)
{
    const double totalMs = frame.steppingMs + frame.drawingMs;
    const double gapMs =
        m_sinceLast.isValid() ? std::min(elapsedMs(m_sinceLast), totalMs + kLongestIdleMs) : totalMs;
    m_sinceLast.start();
    addAt(endSeconds() + gapMs / 1000, step, frame);
}

void Timeline::addAt(double seconds, qint64 step, const Frame& frame)
{
    if (m_samples.size() == kMaxSamples)
        thinOldSamples();
    Sample sample{.seconds = seconds,
                  .step = step,
                  .totalMs = frame.steppingMs + frame.drawingMs,
                  .passMs = std::vector<float>(m_passes.size()),
                  .passRuns = std::vector<int>(m_passes.size()),
                  .steps = frame.steps,
                  .substeps = frame.substeps.all,
                  .drawings = frame.drawings,
                  .drawingMs = float(frame.drawingMs),
                  .isWarmUp = m_coldSamples > 0};
    m_coldSamples -= int(sample.isWarmUp && frame.steps > 0);
    for (const PassCosts* costs : {&frame.stepping, &frame.drawing}) {
        for (const PassCost& cost : costs->list()) {
            const bool draws = costs == &frame.drawing;
            const size_t index = std::ranges::find(m_passes, cost.pass) - m_passes.begin();
            if (index == m_passes.size()) {
                m_passes.push_back(cost.pass);
                m_isOfDrawing.push_back(draws);
                sample.passMs.push_back(0);
                sample.passRuns.push_back(0);
            }
            sample.passMs[index] += float(cost.ms);
            sample.passRuns[index] += draws ? frame.drawings : frame.substeps.of(cost.pass);
        }
    }
    m_samples.push_back(std::move(sample));
}

void Timeline::warmUp()
{
    m_coldSamples = kWarmUpSamples;
}

int Timeline::colorOf(size_t pass) const
{
    const auto rank =
        int(std::count(m_isOfDrawing.begin(), m_isOfDrawing.begin() + qsizetype(pass), isOfDrawing(pass)));
    return isOfDrawing(pass) ? Chart::kColors - 1 - rank % Chart::kColors : rank;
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
