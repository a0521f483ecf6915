// Turns the scatter's sums into face velocities and cell densities, where they lie.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "../solids/near_solids.glsl"
#include "fixed_point.glsl"
#include "sums.glsl"

BUFFER(3, readonly, uint, nearBlocks);
BUFFER(4, readonly, float, fullDensity);
/// In cells of water. Only load probes and free bodies want it, and without them it has no entries.
BUFFER(8, writeonly, float, faceMass);

void normalizeCell(ivec3 at, bool wantsMass)
{
    int cell = cellIndex(at);
    // All are read before any is written, or each read would wait for the one before.
    vec3 momenta;
    vec3 weights;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        momenta[axis] = momentumSums[planeIndex(axis, cell)];
        weights[axis] = weightSums[planeIndex(axis, cell)];
    }
    float crowd = densitySums[cell];
    float full = fullDensity[cell] * params.fullWeight * volumeOf(at);

    // Under this weight, rounding would spoil the velocity.
    float leastWeight = params.weightUnit / 1024.0;
    [[unroll]] for (int axis = 0; axis < 3; ++axis) {
        if (weights[axis] < 0.0)
            tally.overflowed = 1;
        momentumSums[planeIndex(axis, cell)] = floatBitsToInt(
            weights[axis] < leastWeight ? kNoVelocity : momenta[axis] / weights[axis] * speedScale());
        if (wantsMass)
            faceMass[planeIndex(axis, cell)] = weights[axis] / params.fullWeight;
    }
    densitySums[cell] = floatBitsToInt(full > 0.0 ? crowd / full : 0.0);
}

void main()
{
    FOR_EACH_NEAR_CELL(at)
    if (holdsFaces(at))
        normalizeCell(at, params.firstCounted == 0 || (has(kFreeBodies) && hasSolidsNear(nearBlocks[entry])));
}
