// Dot products over the liquid, inside the kernels that make their terms. The tree of additions is fixed:
// threads, then blocks in the order of their list. So the result has the same bits whichever group finishes
// first.

BUFFER(23, coherent, vec2, blockSums);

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

/// Every thread must call it, once for each block.
void addToDot(uint entry, vec2 term)
{
    vec2 sum = sumOverGroup(term);
    if (THREAD == 0)
        blockSums[entry] = sum;
}

/// Every thread must call it, after its last block. It is true for one thread of the dispatch, which gets the
/// totals: the last group to arrive adds up the blocks, which saves a dispatch.
bool finishDot(out vec2 total)
{
    if (THREAD == 0) {
        memoryBarrierBuffer();
        isLastGroup = atomicAdd(state.solve.finishedGroups, 1) + 1 == groupCount();
        memoryBarrierBuffer();
    }
    barrier();
    if (!isLastGroup)
        return false;

    precise vec2 sum = vec2(0);
    FOR_SHARE_OF(entry, state.listSizes[kLiquidBlocks])
    sum += blockSums[entry];
    total = sumOverGroup(sum);
    if (THREAD == 0)
        state.solve.finishedGroups = 0;
    return THREAD == 0;
}

/// Takes r·z, from which conjugate gradients get their next direction.
void takeResidualDotZ(float product)
{
    float previous = state.solve.residualDotZ;
    state.solve.beta = previous > 0.0 ? product / previous : 0.0;
    state.solve.residualDotZ = product;
}
