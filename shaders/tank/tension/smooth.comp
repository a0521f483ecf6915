// Smooths the water's share of each cell along one axis, through the open faces only. The walls' wetted area
// is smoothed alike, so that their pull is spread as far as the bend that it makes in the surface.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/driving.glsl"
#include "smoothed.glsl"

layout(std140, binding = 3) uniform TurnBlock
{
    int turn; ///< the first only reads the water
    int lastTurn;
};

vec2 startOf(ivec3 at, int cell)
{
    float wall = isNearWall(cell) ? length(wallArea(cell)) : 0.0;
    for (int side = 0; side < 6; ++side)
        if (at[side / 2] == side % 2 * (GRID.cells[side / 2] - 1) &&
            kindOfSide(side / 2, side % 2) == kWallSide)
            wall += faceAreasOf(at)[side / 2] * fullDensity[cell];
    wall *= params.wetting;
    if (hasSolids() && cuts[cell].clearance < kSightReach) {
        // A nozzle's mouth is liquid itself.
        vec3 area = solidArea(cell);
        float mouth = max(-dot(area, bodies[nearestBody(cell)].mouth.xyz), 0.0);
        wall += mouth + params.wetting * max(length(area) - mouth, 0.0);
    }
    return vec2(fullDensity[cell] < kLeastRoom ? min(density[cell], 1.0) : fillOf(cell),
                wall / (kMostWall * roomOf(at)));
}

vec2 before(int cell)
{
    return unpackSnorm2x16(smoothed[planeIndex(1 - turn % 2, cell)]);
}

vec2 smoothedAt(ivec3 at, int cell)
{
    int axis = turn % 3;
    vec2 shares = kExchange * sharesAlong(cell, axis);
    shares /= max(roomOf(at), 1.5 * (shares.x + shares.y));
    vec2 own = before(cell);
    return own + shares.x * (before(cellBefore(cell, axis)) - own) +
           shares.y * (before(cellAfter(cell, axis)) - own);
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(at);
        vec2 both = turn == 0 ? startOf(at, cell) : smoothedAt(at, cell);
        smoothed[planeIndex(turn % 2, cell)] = packSnorm2x16(both);
        if (turn == lastTurn)
            smoothed[planeIndex(2, cell)] = floatBitsToUint(depthInBlur(both.x));
    }
}
