// The bodies' accelerations under the pressure that is there, before the solve and after it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "accelerate.glsl"

BUFFER(4, readonly, float, solution);

float pressureOf(int cell)
{
    return solution[cell];
}

void main()
{
    accelerate(1.0);
}
