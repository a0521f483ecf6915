// The history of what steps and frames have cost, in bounded memory.
#pragma once

#include "core/profile/chart.h"
#include "core/profile/substep_count.h"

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
    void dropFrom(double at);
    std::vector<Chart::Marker> markers(Interval range) const;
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
        std::vector<float> passMs;   ///< in the order of passes(); it lacks those that first ran later
        std::vector<int> passRuns{}; ///< likewise: in how many substeps or pictures each has run
        int steps = 1;
        int substeps = 0;
        int drawings = 0;
        float drawingMs = 0;   ///< of the total
        bool isWarmUp = false; ///< so the driver may have compiled shaders for it

        double ms(size_t pass) const { return pass < passMs.size() ? passMs[pass] : 0; }
        int runs(size_t pass) const { return pass < passRuns.size() ? passRuns[pass] : 0; }
    };
    using Samples = std::span<const Sample>;

    /// The steps since the last sample, and the pictures.
    struct Frame
    {
        int steps = 0;
        double steppingMs = 0;
        PassCosts stepping{};
        int drawings = 0;
        double drawingMs = 0;
        PassCosts drawing{};
        SubstepCounts substeps{};
    };

    /// Adds a sample that has just ended.
    void add(qint64 step, const Frame& frame);
    /// `seconds` must not go back.
    void addAt(double seconds, qint64 step, const Frame& frame);
    /// The next few steps follow a start or a change.
    void warmUp();

    /// In the order in which they first ran.
    const std::vector<Pass>& passes() const { return m_passes; }
    bool isOfDrawing(size_t pass) const { return m_isOfDrawing[pass]; }
    /// The passes of steps take the palette from its start and those of pictures from its end, so a pass has
    /// one colour with a viewport and without.
    int colorOf(size_t pass) const;
    Samples samples() const { return m_samples; }
    Samples between(double fromSeconds, double toSeconds) const;
    double endSeconds() const { return m_samples.empty() ? 0 : m_samples.back().seconds; }

    KnobChanges changes; ///< at the samples' seconds

private:
    void thinOldSamples();

    std::vector<Pass> m_passes;
    std::vector<bool> m_isOfDrawing;
    std::vector<Sample> m_samples;
    int m_coldSamples = 0;
    QElapsedTimer m_sinceLast;
};

/// What samples are laid out along.
enum class TimelineAxis { Seconds, Step };

double positionOf(const Timeline::Sample& sample, TimelineAxis axis);

/// The costliest sample in each stretch of this width, so that spikes survive. The stretches start at
/// multiples of the width, which keeps a scrolling chart from shimmering.
std::vector<Timeline::Sample> thinned(Timeline::Samples samples, TimelineAxis axis, double width);

} // namespace meniscus
