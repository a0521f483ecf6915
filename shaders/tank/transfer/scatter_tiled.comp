// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128
#include "../common.glsl"
#include "scatter.glsl"

BUFFER(6, readonly, uint, occupiedTiles);
BUFFER(7, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

/// Shared memory has 32 banks, and threads that meet in one take turns. So each axis and parity of cell has a
/// bank to itself, and each of 32 neighbouring threads is at another at any time.
const int kBanks = 32;
const int kPatchWeights = kBanks * kPatchCells / 8;

shared int patchSums[2 * kPatchWeights];
ivec3 patchOrigin;

int weightIndex(int axis, ivec3 local)
{
    const int kCubes = kPatchSide / 2;
    ivec3 parts = (local >> 1) * kBanks * ivec3(1, kCubes, kCubes * kCubes) + (local & 1) * ivec3(1, 2, 4);
    return 8 * axis + parts.x + parts.y + parts.z;
}

void addToSums(int axis, ivec3 cell, int weight, int momentum)
{
    // The centres' momentum goes to places that nothing reads, which is cheaper than a branch.
    int index = weightIndex(axis, cell - patchOrigin);
    atomicAdd(patchSums[index], weight);
    atomicAdd(patchSums[index + kPatchWeights], momentum);
}

void addToGrid(int plane, int cell, int sum)
{
    if (sum != 0)
        atomicAdd(sums[planeIndex(plane, cell)], sum);
}

void main()
{
    if (solveIsPending())
        return;
    forgetNearBlocks();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uint tile = occupiedTiles[entry];
        uint start = tileStarts[tile];
        uint end = tileStarts[tile + 1];
        patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
        FOR_SHARE_OF(i, 2 * kPatchWeights)
        patchSums[i] = 0;
        barrier();

        for (uint i = start + THREAD; i < end; i += GROUP_SIZE)
            scatterParticle(arrange(i), int(THREAD % kBanks));
        barrier();

        FOR_SHARE_OF(i, kPatchCells)
        {
            ivec3 local = unflatten(i, ivec3(kPatchSide));
            int cell = cellIndex(GRID, patchOrigin + local);
            for (int axis = 0; axis <= kCentres; ++axis) {
                int index = weightIndex(axis, local);
                addToGrid(kWeightPlane + axis, cell, patchSums[index]);
                if (axis != kCentres)
                    addToGrid(kMomentumPlane + axis, cell, patchSums[index + kPatchWeights]);
            }
        }
        barrier();
    }
}
