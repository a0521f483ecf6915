// Sets the scatter's sums to zero.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128
#include "../common.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, writeonly, ivec4, momentumSums);
BUFFER(5, writeonly, ivec4, weightSums);
BUFFER(6, writeonly, ivec4, densitySums);

void main()
{
    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        int cell = pageTable[nearBlocks[entry]] + 4 * int(THREAD);
        densitySums[cell / 4] = ivec4(0);
        for (int axis = 0; axis < 3; ++axis)
            momentumSums[planeIndex(axis, cell) / 4] = weightSums[planeIndex(axis, cell) / 4] = ivec4(0);
    }
}
