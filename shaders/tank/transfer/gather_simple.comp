// The plain gather: particles in any order, reading the grid where it lies.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PARTICLES_ACCESS // without a sort, they move where they are
#include "../common.glsl"
#include "gather.glsl"

vec3 flowAt(int axis, ivec3 cell)
{
    int index = cellIndex(cell);
    return motionOf(flowOf(planeIndex(axis, index)), smoothingOf(index, axis));
}

void main()
{
    uint topSpeed = 0;
    FOR_EACH_PARTICLE(i)
    if (positions[i].w != kDeadId)
        topSpeed = max(topSpeed, gatherParticle(i, positions[i], velocities[i]));
    finishGather(topSpeed);
}
