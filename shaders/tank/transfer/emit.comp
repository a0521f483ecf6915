// Appends one stream of the particles that are new in this substep. Those past the velocities start at zero.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
layout(std140, binding = 3) uniform StreamBlock
{
    int stream;
};
/// A position and a velocity for each.
BUFFER(4, readonly, uvec4, emitted);
BUFFER(5, writeonly, uint, target);

void main()
{
    uint i = groupIndex() * kGroupSize + THREAD;
    if (i >= params.emittedCount)
        return;
    uvec4 entry = stream < 2 ? emitted[2 * i + stream] : uvec4(0);
    uint words = stream == 0 ? 4 : 3;
    for (uint word = 0; word < words; ++word)
        target[(params.emittedStart + i) * words + word] = entry[word];
    if (stream == 1)
        atomicMax(tally.topSpeed, floatBitsToUint(length(uintBitsToFloat(entry.xyz))));
    if (i == 0)
        state.movedCount = state.particleCount = params.emittedStart + params.emittedCount;
}
