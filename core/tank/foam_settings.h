// The knobs of the tank's foam, spray and bubbles. They change only the picture.
#pragma once

#include "core/model/knob_table.h"

namespace meniscus::tank {

struct FoamSettings
{
    bool enabled;
    double amount;
    double threshold; ///< a Froude number
    double lifetime;  ///< in units of √(height / gravity)
    int maxFlecks;
    double opacity;
};

const KnobTable<FoamSettings>& foamKnobs();

} // namespace meniscus::tank
