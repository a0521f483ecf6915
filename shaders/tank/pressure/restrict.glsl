// Passes what is left of a level's residual to the next.

BUFFER(6, writeonly, float, coarseResidual);

shared float pairSums[kGroupSize];

/// Every thread must call it, with the sum for its own pair. A cell of the next level takes four.
void restrictResidual(int level, float left)
{
    pairSums[THREAD] = left;
    barrier();
    Pair own = pairs[kOwn];
    if (own.isInside && ((own.place.y | own.place.z) & 1) == 0) {
        float sum = pairSums[THREAD] + pairSums[THREAD + 4] + pairSums[THREAD + 32] + pairSums[THREAD + 36];
        coarseResidual[own.parent] = sum * restrictionScale(level + 1);
    }
}
