// Dot products over the liquid, inside the kernels that make their terms. The tree of additions is fixed: a
// thread's blocks in the order of their list, then threads, then groups. These kernels always run as the same
// number of groups, so the result has the same bits whichever finishes first.

BUFFER(23, coherent, vec2, groupSums);

const uint kRun = 16;
shared vec2 threadTerms[kGroupSize];
shared vec2 runTerms[kGroupSize / kRun];
shared bool isLastGroup;

/// Every thread must call it. Only thread 0 gets the sum.
vec2 sumOverGroup(vec2 term)
{
    threadTerms[THREAD] = term;
    barrier();
    precise vec2 sum = vec2(0);
    if (THREAD < kGroupSize / kRun) {
        for (uint i = 0; i < kRun; ++i)
            sum += threadTerms[i * (kGroupSize / kRun) + THREAD];
        runTerms[THREAD] = sum;
    }
    barrier();
    if (THREAD == 0)
        for (uint i = 1; i < kGroupSize / kRun; ++i)
            sum += runTerms[i];
    return sum;
}

/// Every thread must call it with its own sums, after its last block. It is true for one thread of the
/// dispatch, which gets the totals: the last group to arrive adds up the groups, which saves a dispatch.
bool finishDot(inout vec2 sums)
{
    uint working = clamp(state.listSizes[kLiquidBlocks], 1, groupCount());
    if (groupIndex() >= working)
        return false;
    sums = sumOverGroup(sums);
    if (THREAD == 0) {
        groupSums[groupIndex()] = sums;
        memoryBarrierBuffer();
        isLastGroup = atomicAdd(state.solve.finishedGroups, 1) + 1 == working;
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
        state.solve.finishedGroups = 0;
    return THREAD == 0;
}
