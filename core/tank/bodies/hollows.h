// Finds the places that a body keeps dry, as a boat does its inside.
#pragma once

#include "core/mesh/walls.h"
#include "core/tank/bodies/free_body.h"

namespace meniscus::tank {

class Hollows
{
public:
    /// The body must outlive it. Places are in the tank, with the body as it starts.
    explicit Hollows(const FreeBody& body);

    /// Whether the body is under a place, and on its four sides.
    bool surround(const glm::dvec3& place) const;
    /// Whether water that stands round the body up to this height stays away from the place.
    bool keepDry(const glm::dvec3& place, double level) const;

private:
    bool isBarred(const glm::dvec3& place, const glm::dvec3& way) const;

    const FreeBody& m_body;
    double m_size = 2 * glm::length(m_body.shape.halfSize);
    Walls m_walls;
    std::vector<glm::dvec3> m_ways{{0, -1, 0}};
};

struct Setup;

/// The hollows that a liquid item leaves dry. One that lies within a body is its load, and fills it.
class DryPlaces
{
public:
    /// The set-up must outlive it.
    DryPlaces(const Setup& setup, const Shape& liquid);

    bool holds(const glm::dvec3& place) const;

private:
    std::vector<std::pair<Box, Hollows>> m_bodies;
    double m_level;
};

} // namespace meniscus::tank
