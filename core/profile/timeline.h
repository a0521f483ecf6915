// The history of what steps and frames have cost, in bounded memory.
#pragma once

#include "core/profile/pass_costs.h"

#include <span>

namespace meniscus {

/// The latest changes of settings, along an axis of time.
class KnobChanges
{
public:
    struct Change
    {
        double at = 0;
        QString what;
        QString from;
        QString to;

        QString text() const { return what + ": " + from + " → " + to; }
    };

    /// A change that follows one of the same knob within `mergeWithin` continues it, so a drag is one change.
    void add(Change change, double mergeWithin);
    const std::vector<Change>& list() const { return m_changes; }

private:
    std::vector<Change> m_changes;
};

class Timeline
{
public:
    /// The newest samples that are always kept whole: ten minutes at 60 a second. Older ones are thinned.
    static constexpr size_t kWholeSamples = 36'000;
    static constexpr size_t kMaxSamples = kWholeSamples * 3 / 2;

    struct Sample
    {
        double seconds = 0; ///< wall time, without the pauses
        qint64 step = 0;
        double totalMs = 0;
        std::vector<float> passMs; ///< in the order of passes(); it lacks those that first ran later

        double ms(size_t pass) const { return pass < passMs.size() ? passMs[pass] : 0; }
    };
    using Samples = std::span<const Sample>;

    /// Adds a sample that has just ended.
    void add(qint64 step, double totalMs, const PassCosts& costs);
    /// `seconds` must not go back.
    void addAt(double seconds, qint64 step, double totalMs, const PassCosts& costs);

    /// In the order in which they first ran.
    const std::vector<Pass>& passes() const { return m_passes; }
    Samples samples() const { return m_samples; }
    Samples between(double fromSeconds, double toSeconds) const;
    double endSeconds() const { return m_samples.empty() ? 0 : m_samples.back().seconds; }

    KnobChanges changes; ///< at the samples' seconds

private:
    void thinOldSamples();

    std::vector<Pass> m_passes;
    std::vector<Sample> m_samples;
    QElapsedTimer m_sinceLast;
};

/// What samples are laid out along.
enum class TimelineAxis { Seconds, Step };

double positionOf(const Timeline::Sample& sample, TimelineAxis axis);

/// The costliest sample in each stretch of this width, so that spikes survive. The stretches start at
/// multiples of the width, which keeps a scrolling chart from shimmering.
std::vector<Timeline::Sample> thinned(Timeline::Samples samples, TimelineAxis axis, double width);

} // namespace meniscus
