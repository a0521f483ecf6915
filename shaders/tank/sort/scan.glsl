// What the two kernels of a prefix sum share. Each sums a pair: the counts, and how many of them are not
// zero.

layout(std140, binding = 3) uniform ScanBlock
{
    int countsSize;
    int list;
};
BUFFER(4, , uint, counts);
BUFFER(5, , uvec2, groupTotals);

const uint kPerThread = kScannedPerGroup / kGroupSize;

uint firstOfThread()
{
    return groupIndex() * kScannedPerGroup + THREAD * kPerThread;
}

uvec2 totalOfThread()
{
    uvec2 total = uvec2(0);
    for (uint i = firstOfThread(); i < min(firstOfThread() + kPerThread, countsSize); ++i)
        total += uvec2(counts[i], counts[i] != 0);
    return total;
}

shared uvec2 groupSum;

/// Every thread of the group must call it, and only once.
uvec2 sumOverGroup(uvec2 term)
{
    if (THREAD == 0)
        groupSum = uvec2(0);
    barrier();
    if (term.x != 0) {
        atomicAdd(groupSum.x, term.x);
        atomicAdd(groupSum.y, term.y);
    }
    barrier();
    return groupSum;
}
