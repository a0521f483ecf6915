// Sums a mix of each live particle's bits, which is a hash of the state that ignores their order.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "wide_sum.glsl"

BUFFER(3, readonly, uvec4, positions);
BUFFER(4, readonly, uvec4, velocities);

uint mixAll(uint bits, uvec4 words)
{
    return mixBits(mixBits(mixBits(mixBits(bits ^ words.x) ^ words.y) ^ words.z) ^ words.w);
}

void main()
{
    startSums();
    for (int word = 0; word < 2; ++word) {
        uvec2 sum = uvec2(0);
        FOR_EACH_PARTICLE(i)
        if (positions[i].w != kDeadId)
            addWide(sum, mixAll(mixAll(mixBits(word + 1), positions[i]), velocities[i]));
        addToGroup(kHashSum + word, sum);
    }
    finishSums();
}
