// Sums of 64 bits, made of two words. Being integers, they don't depend on the order of their terms.
#ifndef WIDE_ADD_GLSL
#define WIDE_ADD_GLSL

void addWide(inout uvec2 sum, uint term)
{
    uint carry;
    sum.x = uaddCarry(sum.x, term, carry);
    sum.y += carry;
}

uvec2 negated(uvec2 wide)
{
    wide = ~wide;
    addWide(wide, 1);
    return wide;
}

const float kWordSpan = 4294967296.0;

uvec2 wideOf(float number)
{
    float size = min(abs(number), kWordSpan * kSumUnit);
    float high = floor(size / kWordSpan);
    uvec2 wide = uvec2(size - high * kWordSpan, high);
    return number < 0.0 ? negated(wide) : wide;
}

float numberOf(uvec2 wide)
{
    bool isNegative = int(wide.y) < 0;
    wide = isNegative ? negated(wide) : wide;
    return (float(wide.y) * kWordSpan + float(wide.x)) * (isNegative ? -1.0 : 1.0);
}

#define ATOMIC_ADD_WIDE(sum, term)                                                                           \
    {                                                                                                        \
        uint before = atomicAdd(sum.x, term.x);                                                              \
        uint high = term.y + uint(before + term.x < before);                                                 \
        if (high != 0)                                                                                       \
            atomicAdd(sum.y, high);                                                                          \
    }
#endif
