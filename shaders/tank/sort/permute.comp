// Puts one more stream into the order of the positions.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"

BUFFER(3, readonly, uint, destinations);
BUFFER(4, readonly, uvec4, source);
BUFFER(5, writeonly, uvec4, target);

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (solveIsPending() || i >= state.movedCount)
        return;
    uint destination = destinations[i];
    if (destination < state.movedCount) // a dead particle has none
        target[destination] = source[i];
}
