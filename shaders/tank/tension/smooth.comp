// Smooths the water's share of each cell along one axis, through the open faces only. The walls' area is
// smoothed alike, so that their pull is spread as far as the bend that it makes in the surface.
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

/// What a cell takes from each neighbour in a turn.
const float kExchange = 0.28;

vec2 startOf(ivec3 at, int cell)
{
    float wall = hasSolids() && cuts[cell].clearance < kSightReach ? length(solidArea(cell)) : 0.0;
    wall += isNearWall(cell) ? length(wallArea(cell)) : 0.0;
    for (int side = 0; side < 6; ++side)
        if (at[side / 2] == side % 2 * (GRID.cells[side / 2] - 1) &&
            kindOfSide(side / 2, side % 2) == kWallSide)
            wall += faceAreasOf(at)[side / 2] * fullDensity[cell];
    return vec2(fullDensity[cell] < kLeastRoom ? min(density[cell], 1.0) : fillOf(cell),
                wall / (kMostWall * roomOf(at)));
}

vec2 before(int cell)
{
    return unpackUnorm2x16(smoothed[planeIndex(1 - turn % 2, cell)]);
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

/// Nearly the inverse of the blurred step (Pólya 1949), so that differences of it are those of a distance.
float depthInBlur(float share)
{
    float x = clamp(2.0 * share - 1.0, -0.9998, 0.9998);
    return abs(x) < 0.2 ? x * (1.0 + 0.25 * x * x) : sign(x) * sqrt(-log(1.0 - x * x));
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    {
        if (!isInside(GRID, at))
            continue;
        int cell = cellIndex(GRID, at);
        vec2 both = turn == 0 ? startOf(at, cell) : smoothedAt(at, cell);
        smoothed[planeIndex(turn % 2, cell)] = packUnorm2x16(both);
        if (turn == lastTurn)
            smoothed[planeIndex(2, cell)] = floatBitsToUint(depthInBlur(both.x));
    }
}
