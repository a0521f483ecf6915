// The ranges and the colours of the quantities in a picture of the tank.
#pragma once

#include "core/tank/layers.h"
#include "gpu/renderer.h"
#include "gpu/tank/draw/flow_sampler.h"

namespace meniscus::tank {

struct ColorScale
{
    const Quantity* quantity = nullptr; ///< null for a layer that has no scale
    glm::dvec2 ends{};
    std::vector<Rgb> colors{}; ///< evenly spaced
};

/// An automatic range follows from the present state alone, so a picture never depends on those before it.
struct ColorScales
{
    ColorScales() = default;
    /// The ends that are `given` stand in for automatic ones.
    ColorScales(const Values& knobs, FlowSampler& sampler, const gpu::ScaleEnds& given);

    /// One for each quantity.
    QList<gpu::Legend> legends() const;
    /// With the scales filled in.
    InspectionParams params(const Setup& setup) const;

    std::array<ColorScale, kColoredLayers> layers{};
    gpu::ScaleEnds byQuantity;
    double topSpeed = 0; ///< of the arrows and the streamlines
    double meanHead = 0;
};

/// As in gpu::Renderer.
Values automaticScaleKnobs(const Values& knobs);
Values fittedScaleKnobs(const Values& knobs, FlowSampler& sampler);

} // namespace meniscus::tank
