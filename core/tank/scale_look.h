// The knobs of the tank's colour scales.
#pragma once

#include "core/model/knob_table.h"
#include "core/tank/quantities.h"

namespace meniscus::tank {

/// In SI units.
struct ScaleLook
{
    enum class Map { Automatic, Viridis, Plasma, Inferno, CoolWarm, Water, Grey };

    /// The ends that the knobs give a scale. `automatic` is asked only for those that they leave open.
    glm::dvec2 ends(Range range, const std::function<glm::dvec2()>& automatic) const;

    Map map;
    double speedLow;
    double speedHigh;
    glm::dvec2 velocity;
    double pressureLow;
    double pressureHigh;
    glm::dvec2 dynamicPressure;
    double vorticityLow;
    double vorticityHigh;
    glm::dvec2 curl;
    double divergence;
    glm::dvec2 density;
};

const KnobTable<ScaleLook>& scaleKnobs();

/// The knobs that give a scale these ends, or with zeros make it automatic. Empty if it has none.
Values knobsForEnds(Range range, glm::dvec2 ends);

} // namespace meniscus::tank
