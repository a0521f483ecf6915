// The tuned gather: a group copies the flow around one tile into shared memory, where its particles sample
// it.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128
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

void loadPatch()
{
    FOR_SHARE_OF(i, kPatchSide * kPatchSide * kPatchSide)
    {
        ivec3 cell = patchOrigin + unflatten(i, ivec3(kPatchSide));
        if (!holdsFaces(cell))
            continue;
        for (int axis = 0; axis < 3; ++axis) {
            vec2 face = flow[planeIndex(axis, cellIndex(GRID, cell))];
            patchTravel[patchIndex(axis, cell)] = face.x;
            patchVelocity[patchIndex(axis, cell)] = face.y;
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
        loadPatch();
        barrier();
        uint end = tileStarts[tile + 1];
        for (uint i = tileStarts[tile] + THREAD; i < end; i += GROUP_SIZE)
            topSpeed = max(topSpeed, gatherParticle(i));
        barrier();
    }
    finishGather(topSpeed);
}
