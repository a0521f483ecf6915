// Adds to the tally's sums, by way of a group's own.
#include "wide_add.glsl"

shared uvec2 groupSums[kSums];

/// Every thread must call it before addToGroup().
void startSums()
{
    if (THREAD < kSums)
        groupSums[THREAD] = uvec2(0);
    barrier();
}

void addToGroup(int sum, uvec2 term)
{
    if (term != uvec2(0))
        ATOMIC_ADD_WIDE(groupSums[sum], term)
}

/// Every thread must call it last. It adds the group's sums to the tally.
void finishSums()
{
    barrier();
    if (THREAD < kSums && groupSums[THREAD] != uvec2(0))
        ATOMIC_ADD_WIDE(tally.sums[THREAD], groupSums[THREAD])
}

uint wholeShare(float share)
{
    return uint(roundEven(share * kSumUnit));
}
