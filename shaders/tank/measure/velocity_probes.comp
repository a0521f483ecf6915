// A thread interpolates the velocity at one probe. It is zero out of the water.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
BUFFER(3, readonly, vec4, probes);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, writeonly, vec4, readings);

float velocityAt(vec3 place, int axis)
{
    ivec3 first;
    vec3 fraction;
    findStencil(place, axis, first, fraction);
    vec2 sum = vec2(0);
    for (int corner = 0; corner < 8; ++corner) {
        float weight = cornerWeight(fraction, corner);
        float velocity = weight > 0.0
                             ? faceVelocity[planeIndex(axis, cellIndex(GRID, first + cornerOf(corner)))]
                             : kNoVelocity;
        sum += velocity == kNoVelocity ? vec2(0) : weight * vec2(velocity, 1);
    }
    return sum.y > 0.25 ? sum.x / sum.y : 0.0;
}

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= probes.length() || probes[i].w != kVelocityProbe)
        return;
    vec3 place = probes[i].xyz;
    readings[i] = vec4(velocityAt(place, 0), velocityAt(place, 1), velocityAt(place, 2), 0);
}
