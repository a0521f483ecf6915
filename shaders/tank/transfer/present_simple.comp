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
    uint topSpeed = 0;
    FOR_EACH_PARTICLE(i)
    if (positions[i].id != kDeadId)
        topSpeed =
            max(topSpeed, presentParticle(i, placeOf(positions[i]), vectorOf(velocities[i]), hasSolids()));
    finishPresent(topSpeed);
}
