// How a body will float in still water, if it keeps the attitude that it starts in.
#pragma once

#include "core/tank/bodies/free_body.h"

namespace meniscus::tank {

struct Flotation
{
    double draught; ///< m, of its lowest point
    /// m, about the level axis that it is least stable about. It capsizes if this is negative.
    double metacentricHeight;
};

/// Of a body that has been weighed, with y up. A hollow that opens upwards stays dry. Nothing if it sinks.
std::optional<Flotation> flotationOf(const FreeBody& body, double waterDensity);

} // namespace meniscus::tank
