// The bodies of water that hang together, as pools.comp finds them. Spray and stranded puddles are small
// ones.
#include "../surface.glsl"
#include "../union_find.glsl"

/// By root, in cells.
BUFFER(6, , uint, poolSizes);

/// A tongue on a beach is too thin to be liquid.
bool isWet(int cell)
{
    const float kTongue = 0.3;
    return isLiquid(cell) || (rawDensity[cell] > kTongue && density[cell] > kTongue);
}

/// It is 0 for a dry cell, and for one of a pool that has too little of the water to be a main body.
uint mainPoolSizeAt(int cell)
{
    const uint kLeastShare = 50;
    uint size = isWet(cell) ? poolSizes[rootOf(cell)] : 0;
    return size >= tally.liquidCells / kLeastShare ? size : 0;
}

/// The high bits of a word, by which the larger pool wins. kBelowRank has the others.
uint rankOf(uint size)
{
    return (floatBitsToUint(float(size)) - (126u << 23)) >> 20 << 24;
}
