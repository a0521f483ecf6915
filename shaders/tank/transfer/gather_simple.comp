// The plain gather: particles in any order, reading the grid where it lies.
#version 450
#extension GL_GOOGLE_include_directive : require
#define PARTICLES_ACCESS // without a sort, they move where they are
#include "../common.glsl"
#include "gather.glsl"

vec4 motionAt(int axis, Corner corner)
{
    return motionOnGrid(axis, cellIndex(cellOf(corner)));
}

void main()
{
    uint topSpeed = 0;
    FOR_EACH_PARTICLE(i)
    if (positions[i].w != kDeadId)
        topSpeed = max(topSpeed, gatherParticle(i, positions[i], velocities[i]));
    finishGather(topSpeed);
}
