// What the paddle does over time, for each kind of wave.
#pragma once

#include "core/tank/tank_settings.h"
#include "core/tank/waves/paddle_theory.h"

namespace meniscus::tank {

/// The water in front of the paddle.
struct PaddleSite
{
    StillWater water;
    std::optional<double> hinge; ///< of a flap, over the bed
    double gauge = 0;            ///< m from its face, to where it feels the surface
    double cellSize = 0;

    PaddleTheory theoryAt(double omega) const { return {water, hinge, omega}; }
    bool operator==(const PaddleSite&) const = default;
};

/// In m and s. A stroke is the face's way from its place of rest, at the still level.
struct PaddleSignal
{
    std::function<double(double)> stroke;
    /// At the gauge, as long as no wave returns. Null where it follows from the stroke at `omega` alone.
    std::function<double(double)> surface{};
    /// Between two times.
    std::function<double(double, double)> topSpeed{};
    double omega = 0; ///< rad/s, that is typical of it
    double least = 0; ///< of the stroke
    double most = 0;
    double crest = 0; ///< the highest that is to be expected, over the still level
};

PaddleSignal regularSignal(const Settings& settings, const PaddleSite& site);
PaddleSignal seaSignal(const Settings& settings, const PaddleSite& site);
PaddleSignal solitarySignal(const Settings& settings, const PaddleSite& site);

} // namespace meniscus::tank
