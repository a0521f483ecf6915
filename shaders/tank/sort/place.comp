// Lists the live particles in tile order. The scatter copies them, as it reads them anyway: a pass for that
// alone took 0.1 ms at 4 million.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, uvec2, ranks);
BUFFER(4, readonly, uint, tileStarts);
BUFFER(5, writeonly, uint, order);

const uint kPerThread = kParticlesPerGroup / kGroupSize;

void main()
{
    uint first = groupIndex() * kParticlesPerGroup + THREAD;
    if (first == 0)
        state.particleCount = tileStarts[params.tiles.w];
    uvec2 taken[kPerThread];
    for (uint k = 0; k < kPerThread; ++k)
        taken[k] = first + k * kGroupSize < state.movedCount ? ranks[first + k * kGroupSize] : uvec2(kDeadId);
    for (uint k = 0; k < kPerThread; ++k)
        if (taken[k].x != kDeadId)
            order[tileStarts[taken[k].x] + taken[k].y] = first + k * kGroupSize;
}
