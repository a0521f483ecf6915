// Turns the scatter's sums into face velocities and cell densities, and clears the sums for the next substep.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "fixed_point.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, , int, sums);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, writeonly, float, faceVelocity);
BUFFER(7, writeonly, float, rawDensity);

shared uint liquidInGroup;

/// Returns whether the cell is liquid.
bool normalizeCell(int cell)
{
    // All are read before any is cleared, or each read would wait for the one before.
    int taken[kSumPlanes];
    for (int plane = 0; plane < kSumPlanes; ++plane)
        taken[plane] = sums[planeIndex(plane, cell)];
    float full = fullDensity[cell] * params.fullWeight;
    for (int plane = 0; plane < kSumPlanes; ++plane)
        if (taken[plane] != 0)
            sums[planeIndex(plane, cell)] = 0;

    // Under this weight, rounding would spoil the velocity.
    float leastWeight = params.weightUnit / 1024.0;
    for (int axis = 0; axis < 3; ++axis) {
        float momentum = taken[kMomentumPlane + axis];
        float weight = taken[kWeightPlane + axis];
        if (weight < 0.0)
            tally.overflowed = 1;
        faceVelocity[planeIndex(axis, cell)] =
            weight < leastWeight ? kNoVelocity : momentum / weight * speedScale();
    }
    float weight = taken[kDensityPlane];
    float share = full > 0.0 ? weight / full : 0.0;
    rawDensity[cell] = share;
    return share > kLiquidDensity;
}

void main()
{
    if (solveIsPending())
        return;
    if (THREAD == 0)
        liquidInGroup = 0;
    barrier();

    uint liquid = 0;
    FOR_EACH_ENTRY(entry, kNearBlocks)
    {
        ivec3 origin = blockOrigin(GRID, nearBlocks[entry]);
        FOR_SHARE_OF(i, kBlockCells)
        if (holdsFaces(cellOfBlock(origin, i)))
            liquid += uint(normalizeCell(cellIndex(GRID, cellOfBlock(origin, i))));
    }
    if (liquid != 0)
        atomicAdd(liquidInGroup, liquid);
    barrier();
    if (THREAD == 0 && liquidInGroup != 0)
        atomicAdd(tally.liquidCells, liquidInGroup);
}
