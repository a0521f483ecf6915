// Sums how far the surface has risen along a line across the tank, in front of the wave paddle.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

#include "level.glsl"

/// Of the water that is nearest to the still level. It is 0 where there is none.
float riseIn(ivec3 at)
{
    while (at.y > 0 && !isLiquid(cellIndex(at)))
        --at.y;
    if (!isLiquid(cellIndex(at)))
        return 0.0;
    while (at.y < GRID.cells.y - 1 && isLiquid(cellAfter(cellIndex(at), 1)))
        ++at.y;
    return levelOver(at) - params.stillLevel;
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= 3 * GRID.cells.z)
        return;
    // These weights of three columns don't feel where the line lies among them.
    int x = int(floor(params.gaugeX)) + int(i % 3) - 1;
    float apart = abs(x + 0.5 - params.gaugeX);
    float weight = i % 3 == 1 ? 0.75 - apart * apart : 0.5 * (1.5 - apart) * (1.5 - apart);
    ivec3 at = clampToGrid(ivec3(x, params.stillLevel, i / 3));
    atomicAdd(tally.paddleRise,
              int(roundEven(riseIn(at) * weight * spansOf(at).z / params.size.z * kRiseUnit)));
}
