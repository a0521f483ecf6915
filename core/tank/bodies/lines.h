// The pull and the path of a line: a spring, a slack line, or an elastic catenary over a smooth floor.
#pragma once

#include "core/tank/bodies/free_body.h"

namespace meniscus::tank {

struct LinePull
{
    glm::dvec3 direction; ///< in which it pulls the body
    /// N, without the damping. It is negative where a line without weight is shorter than its length.
    double tension;
    double stiffness; ///< N/m, as the end moves against that direction
};

/// With the body's end of it at `end`.
LinePull pullOf(const Line& line, const glm::dvec3& end);

/// From the anchor to that end, to be drawn.
std::vector<glm::dvec3> pathOf(const Line& line, const glm::dvec3& end);

} // namespace meniscus::tank
