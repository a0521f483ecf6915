// Turns the scatter's sums into face velocities and cell densities, and clears the sums for the next substep.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/near_solids.glsl"
#include "fixed_point.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, , int, sums);
BUFFER(5, readonly, float, fullDensity);
BUFFER(6, writeonly, float, faceVelocity);
BUFFER(7, writeonly, float, rawDensity);
/// In cells of water. Only load probes and free bodies want it, and without them it has no entries.
BUFFER(8, writeonly, float, faceMass);

void normalizeCell(ivec3 at, bool wantsMass)
{
    int cell = cellIndex(GRID, at);
    // All are read before any is cleared, or each read would wait for the one before.
    int taken[kSumPlanes];
    for (int plane = 0; plane < kSumPlanes; ++plane)
        taken[plane] = sums[planeIndex(plane, cell)];
    float full = fullDensity[cell] * params.fullWeight * volumeOf(at);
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
        if (wantsMass)
            faceMass[planeIndex(axis, cell)] = weight / params.fullWeight;
    }
    float weight = taken[kDensityPlane];
    rawDensity[cell] = full > 0.0 ? weight / full : 0.0;
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    if (holdsFaces(at))
        normalizeCell(at, params.firstCounted == 0 || (has(kFreeBodies) && hasSolidsNear(nearBlocks[entry])));
}
