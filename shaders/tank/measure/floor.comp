// A thread finds the densest cell on the ground in one slice across x, for the front probe.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../surface.glsl"

BUFFER(4, writeonly, float, floorDensity);

void main()
{
    uint x = groupIndex() * kGroupSize + THREAD;
    if (x >= GRID.cells.x)
        return;
    float densest = 0.0;
    for (ivec3 at = ivec3(x, 0, 0); at.z < GRID.cells.z; ++at.z) {
        for (at.y = 0; at.y < GRID.cells.y - 1 && openVolumeOf(cellIndex(at)) < 0.5;)
            ++at.y;
        densest = max(densest, density[cellIndex(at)]);
    }
    floorDensity[x] = densest;
}
