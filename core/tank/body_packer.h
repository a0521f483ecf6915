// Writes shapes as the device takes them, in the grid's units.
#pragma once

#include "core/tank/solid.h"
#include "shaders/tank/layout.h"
#include <map>

namespace meniscus::tank {

/// What all the meshes, prisms and thin shapes need on the device, one after another.
struct PackedMeshes
{
    std::vector<float> distances; ///< a mesh's samples, or the x and y of a prism's corners
    std::vector<uint> bins;
    std::vector<WallTriangle> triangles;
};

class BodyPacker
{
public:
    /// It can pack the meshes and the profiles that these have.
    BodyPacker(const std::vector<Solid>& solids, double cellSize);

    const PackedMeshes& meshes() const { return m_meshes; }

    /// A shape over one substep, which has no velocity yet. Both must be of one form.
    Body pack(const Shape& before, const Shape& after) const;

    /// Gives it the velocity and the spin that lead from one placement to the other in this time.
    void addMotion(Body& body, const Placement& from, const Placement& to, double seconds) const;

private:
    void addWalls(const Shape& shape);

    double m_cellSize;
    PackedMeshes m_meshes;
    std::map<std::pair<const void*, double>, int>
        m_starts; ///< of distances, profiles and walls, by their scale too
};

} // namespace meniscus::tank
