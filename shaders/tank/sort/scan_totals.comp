// The first half of a prefix sum: the total of each group's counts.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scan.glsl"

void main()
{
    uvec2 total = sumOverGroup(totalOfThread());
    if (THREAD == 0)
        groupTotals[groupIndex()] = total;
}
