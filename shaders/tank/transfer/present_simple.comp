// The plain path to the present velocities: each particle samples the grid itself.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "present.glsl"

float sampleAt(int axis, ivec3 cell)
{
    return sampleOf(planeIndex(axis, cellIndex(cell)));
}

void main()
{
    startPresent();
    FOR_EACH_PARTICLE(i)
    if (positions[i].w != kDeadId)
        presentParticle(i, placeOf(positions[i]), vectorOf(velocities[i]), true);
    finishPresent();
}
