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
