// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "gather.glsl"

BUFFER(8, readonly, uint, occupiedTiles);
BUFFER(9, readonly, uint, tileStarts);

const int kMargin = 2;
const int kPatchSide = kTileSide + 2 * kMargin;
/// Slices are spaced so that they don't fall on the same banks of shared memory.
const int kSliceStride = kPatchSide * kPatchSide + 5;
const int kPatchStride = kSliceStride * kPatchSide;

shared float patchTravel[3 * kPatchStride];
shared float patchVelocity[3 * kPatchStride];
ivec3 patchOrigin;

int patchIndex(int axis, ivec3 cell)
{
    ivec3 local = cell - patchOrigin;
    return axis * kPatchStride + local.x + local.y * kPatchSide + local.z * kSliceStride;
}

vec2 flowAt(int axis, ivec3 cell)
{
    return vec2(patchTravel[patchIndex(axis, cell)], patchVelocity[patchIndex(axis, cell)]);
}

/// A thread asks for all its faces before it waits for any.
void loadPatch()
{
    const int kEach = kPatchSide * kPatchSide * kPatchSide / kGroupSize;
    vec2 faces[kEach][3];
    for (int k = 0; k < kEach; ++k) {
        ivec3 cell = clamp(patchOrigin + unflatten(THREAD + k * kGroupSize, ivec3(kPatchSide)), ivec3(0),
                           GRID.cells.xyz);
        for (int axis = 0; axis < 3; ++axis)
            faces[k][axis] = flow[planeIndex(axis, cellIndex(GRID, cell))];
    }
    for (int k = 0; k < kEach; ++k) {
        ivec3 cell = patchOrigin + unflatten(THREAD + k * kGroupSize, ivec3(kPatchSide));
        for (int axis = 0; axis < 3; ++axis) {
            patchTravel[patchIndex(axis, cell)] = faces[k][axis].x;
            patchVelocity[patchIndex(axis, cell)] = faces[k][axis].y;
        }
    }
}
void main()
{
    if (solveIsPending())
        return;
    uint topSpeed = 0;
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uint tile = occupiedTiles[entry];
        patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - kMargin;
        uint end = tileStarts[tile + 1];
        uint i = tileStarts[tile] + THREAD;
        // Each particle is read a round ahead. With loadPatch(), that takes an eighth off the time.
        Position nextPosition = positions[min(i, end - 1)];
        Triple nextVelocity = velocities[min(i, end - 1)];
        loadPatch();
        barrier();
        for (; i < end; i += kGroupSize) {
            Position position = nextPosition;
            Triple velocity = nextVelocity;
            nextPosition = positions[min(i + kGroupSize, end - 1)];
            nextVelocity = velocities[min(i + kGroupSize, end - 1)];
            topSpeed = max(topSpeed, gatherParticle(i, position, velocity));
        }
        barrier();
    }
    finishGather(topSpeed);
}
