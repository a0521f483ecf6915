// The pockets' pressures under the water's that is there, before the solve and after it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "follow.glsl"

BUFFER(6, readonly, float, solution);

float pressureOf(int cell)
{
    return solution[cell];
}

void main()
{
    followWater(1.0, pressureUnit());
}
