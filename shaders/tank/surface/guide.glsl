// Cells that solids leave too little room in. Include it after the contents, the openness and the
// densities.
#include "../walls/sights.glsl"

bool isClosed(int cell)
{
    uint open = openness[cell];
    for (int axis = 0; axis < 3; ++axis)
        open |= openness[cellAfter(cell, axis)] & (255u << 8 * axis);
    return open == 0;
}

/// Under a roof that is lower than the centre, the level that the particles show can't rise to that, however
/// hard the water presses. Once it has reached the roof, it takes a gap of a tenth of a cell to part them,
/// unless the roof lets go.
bool isFilledToRoof(int cell)
{
    if (fullDensity[cell] >= 0.5 || cuts[cell].layers[1] != 0)
        return false;
    if (params.solveKind == kRepeatedSolve)
        return (pastContents[cell] & kSunken) != 0;
    bool wasFilled =
        params.solveKind == kClosingSolve && (contents[cell] & (kSunken | kPhaseBits)) == (kSunken | kWater);
    return rawDensity[cell] > (wasFilled ? 0.75 : 0.93);
}

bool isSunken(int cell)
{
    return hasSolids() && (fullDensity[cell] < kLeastRoom || isFilledToRoof(cell)) &&
           (!isNearWall(cell) || cuts[cell].clearance <= 0.0);
}

/// A sunken cell has too few particles to tell anything by, and takes after the one on the surface over it.
/// Any other is its own guide.
ivec3 guideOf(ivec3 at)
{
    int cell = cellIndex(at);
    if (!isSunken(cell))
        return at;
    vec3 centre = vec3(at) + 0.5;
    ivec3 guide =
        cellHolding(clampToTank(centre + normalAt(nearestBody(cell), centre) * (0.5 - cuts[cell].clearance)));
    // Where solids meet, the way out of one leads into another. The cell's open faces still lead to the
    // water.
    vec3 area = solidArea(cell);
    if (fullDensity[cellIndex(guide)] < kLeastRoom && area != vec3(0)) {
        ivec3 opened = cellHolding(clampToTank(centre - normalize(area)));
        guide = fullDensity[cellIndex(opened)] < kLeastRoom ? guide : opened;
    }
    return sees(cell, guide - at) ? guide : at;
}
