// Cells that solids leave too little room in. Include it after the openness and the full density.
#include "../walls/sights.glsl"

bool isClosed(int cell)
{
    uint open = openness[cell];
    for (int axis = 0; axis < 3; ++axis)
        open |= openness[cellAfter(cell, axis)] & (255u << 8 * axis);
    return open == 0;
}

bool isSunken(int cell)
{
    return hasSolids() && fullDensity[cell] < kLeastRoom &&
           (!isNearWall(cell) || cuts[cell].clearance <= 0.0);
}

/// A sunken cell has too few particles to tell anything by, and takes after the one on the surface over it.
/// Any other is its own guide.
ivec3 guideOf(ivec3 at)
{
    int cell = cellIndex(GRID, at);
    if (!isSunken(cell))
        return at;
    vec3 centre = vec3(at) + 0.5;
    ivec3 guide =
        cellHolding(clampToTank(centre + normalAt(nearestBody(cell), centre) * (0.5 - cuts[cell].clearance)));
    return sees(cell, guide - at) ? guide : at;
}
