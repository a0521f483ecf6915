// The smoothed surface. The first two planes take turns at holding each cell's share of water and its area of
// wall, and the third ends with its depth under that surface.
#include "../surface.glsl"
#include "../walls/sights.glsl"

BUFFER(4, readonly, uint, nearBlocks);
BUFFER(5, , uint, smoothed);
BUFFER(6, readonly, float, fullDensity);

/// A cell's area of wall, over its room, is counted up to this.
const float kMostWall = 4.0;

float shareOfFace(int cell, int axis)
{
    return faceOpenness(cell, axis) / float(fullyOpen());
}

/// Of a cell's low face and its high one.
vec2 sharesAlong(int cell, int axis)
{
    return vec2(shareOfFace(cell, axis), shareOfFace(cellAfter(cell, axis), axis));
}

float roomOf(ivec3 at)
{
    return max(fullDensity[cellIndex(GRID, at)], kLeastRoom) * volumeOf(at);
}
