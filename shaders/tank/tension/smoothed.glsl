// The smoothed surface. The first two planes take turns at holding each cell's share of water and its area of
// wall times the cosine of its contact angle, and the third ends with its depth under that surface.
#include "../surface.glsl"
#include "../walls/sights.glsl"

BUFFER(4, readonly, uint, nearBlocks);
BUFFER(5, , uint, smoothed);
BUFFER(6, readonly, float, fullDensity);

/// A cell's area of wall, over its room, is counted up to this.
const float kMostWall = 4.0;

/// What a cell takes from each neighbour in a turn.
const float kExchange = 0.28;
/// Of the two turns along an axis.
const float kBlurVariance = 4.0 * kExchange;
/// The cells in a unit of depthInBlur(), as a flat surface has them after the scatter and those turns.
const float kBlurDepth = 1.5;

/// Nearly the inverse of the blurred step (Pólya 1949), so that differences of it are those of a distance.
float depthInBlur(float share)
{
    float x = clamp(2.0 * share - 1.0, -0.9998, 0.9998);
    return abs(x) < 0.2 ? x * (1.0 + 0.25 * x * x) : sign(x) * sqrt(-log(1.0 - x * x));
}

/// Of a cell's low face and its high one.
vec2 sharesAlong(int cell, int axis)
{
    return vec2(shareOfFace(cell, axis), shareOfFace(cellAfter(cell, axis), axis));
}

float roomOf(ivec3 at)
{
    return max(fullDensity[cellIndex(at)], kLeastRoom) * volumeOf(at);
}
