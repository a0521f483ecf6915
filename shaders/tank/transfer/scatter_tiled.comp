// The tuned scatter: a group sums one tile's particles in shared memory, and adds that patch to the grid.
#version 450
#extension GL_GOOGLE_include_directive : require
#define GROUP_SIZE 128 // as fast as 256 on an H100, and a fifth faster on software Vulkan
#include "../common.glsl"
#include "patch.glsl"
#include "scatter.glsl"

/// The weights along each axis and at the centres, and then the momenta.
const int kMomenta = kCentres + 1;
shared int patchSums[(kMomenta + 3) * kPatchCells];

void addToSums(int axis, ivec3 cell, ivec2 amounts)
{
    atomicAdd(patchSums[indexInPatch(axis, cell)], amounts.x);
    if (axis != kCentres)
        atomicAdd(patchSums[indexInPatch(kMomenta + axis, cell)], amounts.y);
}

void handOver(uint i)
{
    int cell = cellOfPatch(i);
    for (int axis = 0; axis <= kCentres; ++axis)
        addToGrid(axis, cell,
                  ivec2(patchSums[axis * kPatchCells + i],
                        axis == kCentres ? 0 : patchSums[(kMomenta + axis) * kPatchCells + i]));
}

void main()
{
    perSpeed = 1.0 / speedScale();
    FOR_EACH_ENTRY(entry, kOccupiedTiles)
    {
        uvec2 range = turnToTile(entry);
        FOR_SHARE_OF(i, kPatchCells)
        for (int plane = 0; plane < kMomenta + 3; ++plane)
            patchSums[plane * kPatchCells + i] = 0;
        barrier();

        for (uint i = range.x + THREAD; i < range.y; i += GROUP_SIZE)
            scatterParticle(arrange(i));
        barrier();

        FOR_SHARE_OF(i, kPatchCells)
        handOver(i);
    }
}
