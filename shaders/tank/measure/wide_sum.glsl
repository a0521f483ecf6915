// Sums of 64 bits, made of two words. Being integers, they don't depend on the order of their terms.

void addWide(inout uvec2 sum, uint term)
{
    uint carry;
    sum.x = uaddCarry(sum.x, term, carry);
    sum.y += carry;
}

#define ATOMIC_ADD_WIDE(sum, term)                                                                           \
    {                                                                                                        \
        uint before = atomicAdd(sum.x, term.x);                                                              \
        uint high = term.y + uint(before + term.x < before);                                                 \
        if (high != 0)                                                                                       \
            atomicAdd(sum.y, high);                                                                          \
    }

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
