// Starts the V-cycle of the first iteration.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../../common.glsl"
#include "down.glsl"

BUFFER(7, readonly, float, blackResidual);

void main()
{
    FOR_EACH_PLANNED(entry, smoothDown(VALUES_AT(blackResidual, indicesOfPairs())))
}
