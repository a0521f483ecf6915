// How the length of a small gravity wave follows from its period.
#pragma once

namespace meniscus {

/// Water at rest over a level bed.
struct StillWater
{
    double depth = 0;   ///< m
    double gravity = 0; ///< m/s²

    /// In rad/m, of a wave of this many rad/s. It solves ω² = g·k·tanh(k·h).
    double waveNumber(double omega) const;
    /// The speed at which that wave's energy travels, in m/s.
    double groupSpeed(double omega) const;

    bool operator==(const StillWater&) const = default;
};

} // namespace meniscus
