// The knobs of the tank's stage, which every view shares, and of the water's surface.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

struct StageLook
{
    enum class View { Surface, Particles, Grid };
    enum class Projection { Perspective, Orthographic };
    enum class Clip { None, X, Y, Z };
    enum class Seeds { None, Water, Slice, Ruler };

    View view;
    bool withSurface;
    bool withParticles;
    bool withSlice;
    Seeds seeds;       ///< of the streamlines
    QString solidTint; ///< the word of a Quantity, or "none"
    double resolution; ///< zero is automatic
    Projection projection;
    Clip clip;
    double clipAt;
    bool clipFlipped;
    double shadow;
    bool glass;
    bool axes;
    bool probes;
};

struct WaterLook
{
    QString tint;   ///< as StageLook::solidTint
    double opacity; ///< zero is automatic
    Rgb color;
    double clarity; ///< m; zero is automatic
    double haze;
    double refraction;
    double reflection;
    double smoothing;
};

const KnobTable<StageLook>& stageKnobs();
const KnobTable<WaterLook>& waterKnobs();

} // namespace meniscus::tank
