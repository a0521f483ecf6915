// How the free bodies yield to the velocities that are there, before the viscous solve and after it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "follow.glsl"

BUFFER(4, readonly, float, solution);

float slipAt(ivec3 at, int cell, int axis)
{
    int face = planeIndex(axis, cell);
    return stressFaces[face].trial + solution[face] - givenVelocity(FLOATER.solid, at, axis);
}

void main()
{
    followFaces(1.0);
}
