// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "patch.glsl"
#include "scatter.glsl"

shared int patchSums[kSumPlanes * kPatchCells];

void addToSum(int plane, ivec3 cell, int amount)
{
    atomicAdd(patchSums[indexInPatch(plane, cell)], amount);
}

void main()
{
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        FOR_SHARE_OF(i, kPatchCells)
        for (int plane = 0; plane < kSumPlanes; ++plane)
            patchSums[plane * kPatchCells + i] = 0;
        barrier();

        for (uint i = range.x + THREAD; i < range.y; i += GROUP_SIZE)
            scatterParticle(arrange(i));
        barrier();

        FOR_SHARE_OF(i, kPatchCells)
        {
            int cell = cellOfPatch(i);
            for (int plane = 0; plane < kSumPlanes; ++plane) {
                int sum = patchSums[plane * kPatchCells + i];
                if (sum != 0)
                    addToGrid(plane, cell, sum);
            }
        }
    }
}
