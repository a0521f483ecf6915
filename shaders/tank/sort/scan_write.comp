// The second half of a prefix sum: where each count starts, and an ordered list of those that are not zero.
// It leaves the counts at zero for their next use.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "scan.glsl"

BUFFER(6, writeonly, uint, starts);
BUFFER(7, writeonly, uint, listed);

const uint kRun = 16;
shared uvec2 threadTotals[kGroupSize];
shared uvec2 runTotals[kGroupSize / kRun];

uvec2 sumBeforeThread()
{
    uvec2 earlierGroups = uvec2(0);
    FOR_SHARE_OF(group, groupIndex())
    earlierGroups += groupTotals[group];
    threadTotals[THREAD] = totalOfThread();
    uvec2 before = sumOverGroup(earlierGroups);

    for (uint i = THREAD - THREAD % kRun; i < THREAD; ++i)
        before += threadTotals[i];
    if (THREAD % kRun == kRun - 1)
        runTotals[THREAD / kRun] = before + threadTotals[THREAD] - groupSum;
    barrier();
    for (uint run = 0; run < THREAD / kRun; ++run)
        before += runTotals[run];
    return before;
}

void main()
{
    uvec2 before = sumBeforeThread();
    for (uint i = firstOfThread(); i < min(firstOfThread() + kPerThread, countsSize); ++i) {
        uint count = counts[i];
        counts[i] = 0;
        starts[i] = before.x;
        if (count != 0)
            listed[before.y] = i;
        before += uvec2(count, count != 0);
        if (i + 1 == countsSize) {
            starts[countsSize] = before.x;
            state.listSizes[list] = before.y;
        }
    }
}
