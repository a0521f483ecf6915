// Writes shapes as the device takes them, in the grid's units.
#pragma once

#include "core/tank/solid.h"
#include "shaders/tank/layout.h"
#include <map>

namespace meniscus::tank {

class BodyPacker
{
public:
    /// It can pack the meshes that these have.
    BodyPacker(const std::vector<Solid>& solids, double cellSize);

    /// The distances of every mesh, in cells.
    const std::vector<float>& meshDistances() const { return m_meshDistances; }

    /// A shape over one substep, which has no velocity yet. Both must be of one form.
    Body pack(const Shape& before, const Shape& after) const;

    /// Gives it the velocity and the spin that lead from one placement to the other in this time.
    void addMotion(Body& body, const Placement& from, const Placement& to, double seconds) const;

private:
    double m_cellSize;
    std::vector<float> m_meshDistances;
    std::map<std::pair<const DistanceGrid*, double>, int> m_meshStarts; ///< by grid and scale
};

} // namespace meniscus::tank
