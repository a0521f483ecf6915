// The wave paddle of a tank: where it stands, and what it is to do.
#pragma once

#include "core/model/preset.h"
#include "core/tank/waves/absorber.h"

namespace meniscus::tank {

struct Setup;

bool wantsPaddle(const Settings& settings);
bool absorbsWaves(const Settings& settings);

struct WavePlan
{
    /// Throws, with the limit, for waves that the tank can't make.
    explicit WavePlan(const Setup& setup);

    /// Whether an edit, which changes no knob that restarts, has left the paddle's water and its tuning
    /// alone.
    bool stillHolds(const Preset& edited) const;

    /// Where the waves of a stroke alone are made, the water may be missing.
    PaddleSite site;
    double level = 0;            ///< the y of the still water
    std::optional<double> hinge; ///< the y of a flap's
    double position = 0;         ///< the x of its face at rest
    double topLeverage = 1;      ///< the stroke at the tank's top, over that at the still level
    PaddleSignal signal;         ///< has no stroke if the knobs give that as the run goes
    std::optional<Absorber> absorber;
    double focusX = 0;
    double focusTime = 0;
    QStringList doubts;

private:
    void planFromPosition(const Setup& setup);
};

double wavelengthOf(const StillWater& water, double omega);

/// The wavelength, the stroke and the cells in a wave's height, in sentences.
QString summaryOf(const WavePlan& plan, const Setup& setup);

} // namespace meniscus::tank
