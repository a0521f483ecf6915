// Gives each face the acceleration of the forces that vary from place to place.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "local_forces.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, faceVelocity);
BUFFER(5, writeonly, float, faceAcceleration);

float scatteredVelocity(int face)
{
    return faceVelocity[face];
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    for (int axis = 0; axis < 3 && holdsFaces(at); ++axis) {
        int face = planeIndex(axis, cellIndex(at));
        vec2 forces = faceVelocity[face] == kNoVelocity ? vec2(0) : localForces(at, axis);
        faceAcceleration[face] = forces.x + forces.y;
    }
}
