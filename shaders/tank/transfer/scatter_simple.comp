// The plain scatter: particles in any order, and one global atomic for each sum.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scatter.glsl"

void addToSum(int plane, ivec3 cell, int amount)
{
    atomicAdd(sums[planeIndex(plane, cellIndex(GRID, cell))], amount);
}

void main()
{
    if (solveIsPending())
        return;
    forgetNearBlocks();
    FOR_EACH_PARTICLE(i)
    if (positions[i].id != kDeadId)
        scatterParticle(i);
}
