// Turns real time into whole steps, so that results never depend on the frame rate.
#pragma once

#include <algorithm>

namespace meniscus {

class StepClock
{
public:
    /// The most steps that one frame catches up. A longer backlog is dropped, and simulated time slows.
    static constexpr int kMaxCatchUp = 6;

    /// Adds the simulated time that a frame has earned.
    void earn(double seconds, double stepSeconds)
    {
        // Where steps are so short that an ordinary frame is many of them, a frame's worth is no backlog.
        const double limit = std::max(kMaxCatchUp * stepSeconds, kOrdinaryFrameSeconds);
        m_owedSeconds = std::min(m_owedSeconds + seconds, limit);
    }

    bool isDue(double stepSeconds) const { return m_owedSeconds >= stepSeconds * (1 - 1e-9); }
    void spend(double stepSeconds) { m_owedSeconds = std::max(m_owedSeconds - stepSeconds, 0.0); }

    /// How far real time has gone into the next step, from 0 to 1.
    double phase(double stepSeconds) const { return std::min(m_owedSeconds / stepSeconds, 1.0); }

private:
    static constexpr double kOrdinaryFrameSeconds = 1.0 / 25;
    double m_owedSeconds = 0;
};

} // namespace meniscus
