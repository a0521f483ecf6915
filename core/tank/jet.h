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
    /// None leaves the part of the mouth that is covered: `isBarred` tells whether a way passes through a
    /// thin wall or ends in a solid.
    void emitBetween(double fromSeconds, double toSeconds,
                     const std::function<bool(const glm::dvec3&, const glm::dvec3&)>& isBarred,
                     std::vector<NewParticle>& particles) const;

private:
    struct Outlet
    {
        glm::dvec3 place;
        std::vector<glm::dvec3> share; ///< points all over its share of the mouth, and just in front of that
    };

    glm::dvec3 m_velocity;
    glm::dvec3 m_ahead{0}; ///< from the mouth to the points of its shares
    std::vector<Outlet> m_outlets;
    double m_beadSeconds = 0;
};

} // namespace meniscus::tank
