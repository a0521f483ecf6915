// Sums a mix of each live particle's bits, which is a hash of the state that ignores their order.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "wide_sum.glsl"

BUFFER(3, readonly, uvec4, positions);
BUFFER(4, readonly, Triple, velocities);
#ifdef APIC
BUFFER(5, readonly, Triple, gradientsX);
BUFFER(6, readonly, Triple, gradientsY);
BUFFER(7, readonly, Triple, gradientsZ);
#endif

uint mixAll(uint bits, uvec4 words)
{
    return mixBits(mixBits(mixBits(mixBits(bits ^ words.x) ^ words.y) ^ words.z) ^ words.w);
}

uint mixAll(uint bits, Triple triple)
{
    return mixAll(bits, floatBitsToUint(vec4(vectorOf(triple), 0)));
}

uint hashOfParticle(uint i, uint salt)
{
    uint bits = mixAll(mixAll(mixBits(salt), positions[i]), velocities[i]);
#ifdef APIC
    bits = mixAll(mixAll(mixAll(bits, gradientsX[i]), gradientsY[i]), gradientsZ[i]);
#endif
    return bits;
}

void main()
{
    startSums();
    for (int word = 0; word < 2; ++word) {
        uvec2 sum = uvec2(0);
        FOR_EACH_PARTICLE(i)
        if (positions[i].w != kDeadId)
            addWide(sum, hashOfParticle(i, word + 1));
        addToGroup(kHashSum + word, sum);
    }
    finishSums();
}
