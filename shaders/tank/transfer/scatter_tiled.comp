// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "scatter.glsl"

BUFFER(6, readonly, uint, occupiedTiles);
BUFFER(7, readonly, uint, tileStarts);

const int kPatchSide = kTileSide + 2;
const int kPatchCells = kPatchSide * kPatchSide * kPatchSide;

shared int patchSums[kSumPlanes * kPatchCells];
ivec3 patchOrigin;

void addToSum(int plane, ivec3 cell, int amount)
{
    atomicAdd(patchSums[plane * kPatchCells + flatten(cell - patchOrigin, ivec3(kPatchSide))], amount);
}

void main()
{
    forgetNearBlocks();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uint tile = occupiedTiles[entry];
        patchOrigin = unflatten(tile, params.tiles.xyz) * kTileSide - 1;
        FOR_SHARE_OF(i, kPatchCells)
        for (int plane = 0; plane < kSumPlanes; ++plane)
            patchSums[plane * kPatchCells + i] = 0;
        barrier();

        uint end = tileStarts[tile + 1];
        for (uint i = tileStarts[tile] + THREAD; i < end; i += GROUP_SIZE)
            scatterParticle(arrange(i));
        barrier();

        FOR_SHARE_OF(i, kPatchCells)
        {
            int cell = cellIndex(GRID, patchOrigin + unflatten(i, ivec3(kPatchSide)));
            for (int plane = 0; plane < kSumPlanes; ++plane) {
                int sum = patchSums[plane * kPatchCells + i];
                if (sum != 0)
                    atomicAdd(sums[planeIndex(plane, cell)], sum);
            }
        }
    }
}
