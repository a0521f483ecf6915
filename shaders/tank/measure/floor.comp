// A thread finds the densest floor cell in one slice across x, for the front probe.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, float, density);
BUFFER(4, writeonly, float, floorDensity);

void main()
{
    uint x = groupIndex() * kGroupSize + THREAD;
    if (x >= GRID.cells.x)
        return;
    float densest = 0.0;
    for (int z = 0; z < GRID.cells.z; ++z)
        densest = max(densest, density[cellIndex(ivec3(x, 0, z))]);
    floorDensity[x] = densest;
}
