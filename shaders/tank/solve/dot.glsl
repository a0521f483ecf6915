// Dot products over the liquid, inside the kernels that make their terms. The tree of additions is fixed: a
// thread's blocks in the order of their list, then threads, then groups. These kernels always run as the same
// number of groups, so the result has the same bits whichever finishes first.
#include "../group_sum.glsl"
#include "solve.glsl"

BUFFER(23, coherent, vec2, groupSums);

shared bool isLastGroup;

/// The last of these may end the solve while the others are still at the gate. So those must meet no barrier.
uint workingGroups()
{
#ifdef DOTS_ALL_BLOCKS
    return groupCount();
#else
    return clamp(state.listSizes[kLiquidBlocks], 1, groupCount());
#endif
}

/// Every thread must call it with its own sums, after its last block. It is true for one thread of the
/// dispatch, which gets the totals: the last group to arrive adds up the groups, which saves a dispatch.
bool finishDot(inout vec2 sums)
{
    uint working = workingGroups();
    if (groupIndex() >= working)
        return false;
    sums = sumOverGroup(sums);
    if (THREAD == 0) {
        groupSums[groupIndex()] = sums;
        memoryBarrierBuffer();
        isLastGroup = atomicAdd(solve.finishedGroups, 1) + 1 == working;
        memoryBarrierBuffer();
    }
    barrier();
    if (!isLastGroup)
        return false;

    vec2 terms[kMostDotGroups / kGroupSize];
    for (uint i = 0; i < terms.length(); ++i)
        terms[i] = groupSums[i * kGroupSize + THREAD];
    precise vec2 sum = vec2(0);
    for (uint i = 0; i < terms.length(); ++i)
        sum += i * kGroupSize + THREAD < working ? terms[i] : vec2(0);
    sums = sumOverGroup(sum);
    if (THREAD == 0)
        solve.finishedGroups = 0;
    return THREAD == 0;
}
