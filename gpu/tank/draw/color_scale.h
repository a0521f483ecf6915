// The quantity that colours the particles or the grid, with its range and its colours.
#pragma once

#include "core/tank/inspection_look.h"
#include "core/tank/tank_setup.h"
#include "gpu/renderer.h"
#include "shaders/tank/draw/inspection.h"

namespace meniscus::tank {

struct ColorScale
{
    int quantity;
    QString name;
    QString unit;
    double low;
    double high;
    std::vector<Rgb> colors; ///< evenly spaced

    gpu::Legend legend() const;
    /// With the scale filled in.
    InspectionParams params(const Setup& setup) const;
};

/// Automatic ranges come from the scene and not from the flow, so a colour means the same all through a run.
ColorScale speedScale(const Setup& setup, const InspectionLook& look);
ColorScale particleScale(const Setup& setup, const InspectionLook& look);
ColorScale gridScale(const Setup& setup, const InspectionLook& look);

} // namespace meniscus::tank
