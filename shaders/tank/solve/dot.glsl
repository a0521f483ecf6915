// Dot products over the liquid, inside the kernels that make their terms. The tree of additions is fixed: a
// thread's blocks in the order of their list, then threads, then groups. These kernels always run as the same
// number of groups, so the result has the same bits whichever finishes first.
#include "../group_sum.glsl"
#include "solve.glsl"

/// Each is 0 until its group has handed it in, so it needs no fence, which would take longer than all the
/// rest.
BUFFER(23, , uvec2, groupSums);

shared bool isLastGroup;

void handIn(vec2 sums)
{
    uvec2 words = max(~floatBitsToUint(sums), 1);
    atomicExchange(groupSums[groupIndex()].x, words.x);
    atomicExchange(groupSums[groupIndex()].y, words.y);
}

uvec2 takeWords(uint group)
{
    return uvec2(atomicExchange(groupSums[group].x, 0), atomicExchange(groupSums[group].y, 0));
}

/// Of this thread's share of the groups. All have sent theirs, but some may still be on the way.
vec2 takeSums(uint groups)
{
    uvec2 words[kMostDotGroups / kGroupSize];
    [[unroll]] for (uint i = 0; i < words.length(); ++i)
        words[i] = i * kGroupSize + THREAD < groups ? takeWords(i * kGroupSize + THREAD) : ~uvec2(0);
    precise vec2 sum = vec2(0);
    [[unroll]] for (uint i = 0; i < words.length(); ++i) {
        while (words[i].x == 0 || words[i].y == 0)
            words[i] |= takeWords(i * kGroupSize + THREAD);
        sum += uintBitsToFloat(~words[i]);
    }
    return sum;
}

/// Every thread must call it with its own sums, after its last block. It is true for one thread of the
/// dispatch, which gets the totals: the last group to arrive adds up the groups, which saves a dispatch.
bool finishDot(inout vec2 sums)
{
#ifdef DOTS_ALL_BLOCKS
    uint working = groupCount();
#else
    uint working = clamp(state.listSizes[kLiquidBlocks], 1, groupCount());
#endif
    if (groupIndex() >= working)
        return false;
    sums = sumOverGroup(sums);
    if (THREAD == 0) {
        handIn(sums);
        isLastGroup = atomicAdd(solve.finishedGroups, 1) + 1 == working;
    }
    barrier();
    if (!isLastGroup)
        return false;
    sums = sumOverGroup(takeSums(working));
    if (THREAD == 0)
        solve.finishedGroups = 0;
    return THREAD == 0;
}
