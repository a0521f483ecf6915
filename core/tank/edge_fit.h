// Moves the starting particles at the water's edge, until the grid finds in them the density of the true
// shape. A few particles can't fill a cut cell evenly, and what they got wrong would set still water
// rippling.
#pragma once

#include "core/tank/seeding.h"

#include <span>

namespace meniscus::tank {

class EdgeFit
{
public:
    /// The set-up must outlive it.
    explicit EdgeFit(const Setup& setup) : m_setup(setup) {}

    /// The water of a cell that is partly full: `volume` cells of it at each point, from the cell's corner.
    void addWater(const glm::ivec3& cell, std::span<const vec3> points, float volume);

    /// Moves the particles of those cells, and of the full ones beside them.
    void apply(Seeding& seeding, const std::vector<Shape>& solids);

private:
    /// Calls `visit` with the index, the weight and the weight's gradient of each centre round a place.
    template <typename Visit>
    void forCentres(const vec3& place, const Visit& visit) const;

    void add(const vec3& place, float volume);
    bool touchesEdge(const glm::ivec3& cell) const;
    void improve(std::span<vec3> points, const glm::ivec3& cell, const std::vector<const Shape*>& solids);

    const Setup& m_setup;
    std::vector<float>
        m_excess; ///< of the particles over the true water at each centre; empty without an edge
    std::vector<bool> m_isEdge;
};

} // namespace meniscus::tank
