// The water that leaves a shape at a velocity: exactly its area across the flow, times the speed, times the
// time.
#pragma once

#include "core/tank/tank_setup.h"

namespace meniscus::tank {

struct NewParticle
{
    glm::dvec3 place; ///< m
    glm::dvec3 velocity;
};

/// It is a bundle of strings of beads, along the velocity, that slide out of the shape. So it has no state.
class Jet
{
public:
    /// Only the part of the shape from which water gets into the tank counts.
    Jet(const Shape& shape, const glm::dvec3& velocity, const Setup& setup);

    bool isEmpty() const { return m_outlets.empty(); }

    /// Adds the particles that leave between these two lengths of running time, where they are at the second.
    void emitBetween(double fromSeconds, double toSeconds, std::vector<NewParticle>& particles) const;

private:
    glm::dvec3 m_velocity;
    std::vector<glm::dvec3> m_outlets;
    double m_beadSeconds = 0;
};

} // namespace meniscus::tank
