// What moving solids and nozzles drive into a cell, in m/s over a face's area.
#include "../walls/sights.glsl"

/// Of the thick ones. Call it only if hasSolids().
float solidInflow(ivec3 at, int cell)
{
    if (cuts[cell].clearance > 2.0)
        return 0.0;
    vec3 centre = vec3(at) + 0.5;
    float inflow =
        cuts[cell].inflow - dot(solidArea(cell), surfaceVelocity(nearestBody(cell), centre, vec3(0)));
    if (isNearWall(cell))
        inflow -= dot(foldedAreas(cell)[1], surfaceVelocity(nearestBody(cell), centre, -solidArea(cell)));
    return inflow;
}

/// A thin wall's area in a cell that isNearWall(), as a vector that points into it. On a slanted wall the
/// closed faces are a staircase, whose steps are no part of it.
vec3 wallArea(int cell)
{
    vec3 area = foldedAreas(cell)[0];
    return isWallSmooth(cell) ? awayFromWall(cell) * dot(area, awayFromWall(cell)) : area;
}

/// In m/s over a face's area. It is counted in whole numbers, so that its sum is exact.
float stepFlowUnit()
{
    return max(max(uintBitsToFloat(tally.topSpeed), params.knownTopSpeed) + params.solidSpeed, 1e-12) /
           4096.0;
}
