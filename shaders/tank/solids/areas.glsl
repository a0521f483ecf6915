// Each solid's own share of the surface in a cell.
#ifndef SOLID_AREAS_GLSL
#define SOLID_AREAS_GLSL
#include "../walls/sights.glsl"
#include "bodies.glsl"

/// For each axis, 1 if a cell that isNearWall() meets this thin body along it.
vec3 axesBorneBy(int body, int cell)
{
    return vec3(equal(ivec3(wallAlong(cell, 0), wallAlong(cell, 1), wallAlong(cell, 2)), ivec3(body)));
}

/// As a vector that points into the solid.
vec3 areaOf(int body, ivec3 at)
{
    int cell = cellIndex(at);
    if (isThin(body))
        return isNearWall(cell) ? axesBorneBy(body, cell) * foldedAreas(cell)[0] : vec3(0);
    if (cuts[cell].clearance >= kMaxClearance)
        return vec3(0);
    vec3 other = unpackSnorm4x8(cuts[cell].other).xyz * faceAreasOf(at);
    if (nearestBody(cell) != body)
        return cuts[cell].other >> 24 == body ? other : vec3(0);
    return solidArea(cell) + (isNearWall(cell) ? foldedAreas(cell)[1] : vec3(0)) - other;
}

/// The space between a thin body and the last centres, whose water it moves along each axis. In cells.
vec3 slabsOf(int body, ivec3 at)
{
    int cell = cellIndex(at);
    return isThin(body) && isNearWall(cell) ? axesBorneBy(body, cell) * foldsFrom(cell, kSlabs) * volumeOf(at)
                                            : vec3(0);
}

vec3 middleOfSlabs(ivec3 at)
{
    int cell = cellIndex(at);
    return vec3(at) + 0.5 - 0.5 * sights[cell].apart * awayFromWall(cell);
}

#endif
